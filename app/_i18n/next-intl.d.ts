import type { Messages } from "@/app/_messages";
import type { Locale } from "./preferences";

declare module "next-intl" {
  interface AppConfig {
    Locale: Locale;
    Messages: Messages;
  }
}
