import { useMessages } from "next-intl";
import { knows } from "@/app/_i18n/error-text";
import type { Messages } from "@/app/_messages";
import { type Binding, partOf } from "./binding";

type Name = keyof Messages["settings"]["labels"];

export interface Setting<Value> extends Binding<Value> {
  label: string;
  help?: string;
}

export interface Parts<Whole> {
  <Key extends keyof Whole & Name>(key: Key): Setting<Whole[Key]>;
  /** Takes the label from `name`, where the label under the property's own key belongs to another setting. */
  <Key extends keyof Whole>(key: Key, name: Name): Setting<Whole[Key]>;
}

export function useWording(): Messages["settings"] {
  return useMessages().settings;
}

/** Gives the props of the control for any one property of an object, with its label and help. */
export function useParts(): <Whole extends object>(whole: Binding<Whole>) => Parts<Whole> {
  const { labels, help } = useWording();
  return <Whole extends object>(whole: Binding<Whole>) =>
    <Key extends keyof Whole>(key: Key, name = key as Name) => ({
      ...partOf(whole, key),
      label: labels[name],
      help: knows(help, name) ? help[name] : undefined,
    });
}
