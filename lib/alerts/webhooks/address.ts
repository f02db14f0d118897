import { lookup } from "node:dns";
import { BlockList, isIP, type LookupFunction } from "node:net";
import { AppError } from "@/lib/common/errors";
import { quote } from "@/lib/common/text";

/** Link-local ranges, and the other addresses at which cloud hosts hand out their credentials. */
const REFUSED = new BlockList();
REFUSED.addSubnet("169.254.0.0", 16);
REFUSED.addSubnet("fe80::", 10, "ipv6");
REFUSED.addSubnet("64:ff9b::a9fe:0", 112, "ipv6");
REFUSED.addSubnet("fd00:ec2::", 32, "ipv6");
REFUSED.addAddress("fd20:ce::254", "ipv6");
REFUSED.addAddress("100.100.100.200");

export function isRefusedAddress(address: string): boolean {
  const family = isIP(address);
  return family !== 0 && REFUSED.check(address.replace(/%.*/, ""), family === 6 ? "ipv6" : "ipv4");
}

const refusal = (host: string): string => `${host} is a link-local or metadata address, to which nothing is sent`;

/** Checks the text alone. What a name resolves to is checked at each connection. */
export function webhookUrl(text: string): URL {
  const invalid = (why: string): AppError => new AppError("invalid", `url: ${why}`, { field: "url" });
  const url = URL.canParse(text) ? new URL(text) : null;
  if (!url || !/^https?:$/.test(url.protocol)) throw invalid(`${quote(text)} is not an http:// or https:// address`);
  if (isRefusedAddress(url.hostname.replace(/^\[|\]$/g, ""))) throw invalid(refusal(url.hostname));
  return url;
}

/** The socket connects to the very addresses that were checked, so a name cannot change in between. */
export function checkedLookup(resolve: LookupFunction = lookup as LookupFunction): LookupFunction {
  return (host, options, done) =>
    resolve(host, options, (error, found, family) => {
      const addresses = error ? [] : typeof found === "string" ? [found] : found.map(({ address }) => address);
      const refused = addresses.find(isRefusedAddress);
      done(refused ? new Error(refusal(refused)) : error, found, family);
    });
}
