import dynamic from "next/dynamic";
import { Loading } from "../states";

/** Loaded when first shown: the drawing libraries weigh as much as the rest of the inbox. */
export const Diagram = dynamic(() => import("./canvas"), { ssr: false, loading: Loading });
