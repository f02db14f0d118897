import { offThread } from "@/lib/common/off-thread";
import { zipFiles } from "./zip-files";

export const zipOffThread = offThread({ name: "zip", seconds: 60 }, zipFiles);
