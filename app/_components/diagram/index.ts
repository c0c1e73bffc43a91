import dynamic from "next/dynamic";
import { Loading } from "../states";

/** The flow diagram, loaded on first use: its libraries are as large as the rest of the inbox's code. */
export const Diagram = dynamic(() => import("./canvas"), { ssr: false, loading: Loading });
