/** The command and the API share their messages with the pages. These say them in a page's terms. */
const REWORDINGS: [RegExp, string][] = [
  [/Sign in, or send "Authorization: Bearer KEY"\./, "Sign in again in another tab, and then try once more here."],
  [/Give the decimal mark: --decimal .*?URL\)/, "Choose the decimal mark"],
  [/Give the order: --date-order .*?URL\)/, "Choose whether the day or the month comes first"],
  [/Give (?:--skill to name one|one with --skill OWNER\/NAME)\./, "Fill in the skill."],
  [/Give --condition\./, "Choose the condition."],
  [/read those with --model (\S+)\./, "fill in $1 as the model."],
  [
    /Give --allow-network, and its key with --pass-env\./,
    "Allow the network, and name its key among the variables to pass.",
  ],
  [/Give --allow-network\./, "Allow the network."],
  [/Give --pass-env (\w+)\./, "Name $1 among the variables to pass."],
  [/give --allow-setup\./, "allow setup scripts."],
  [/, or provide it with --mount or --setup\./, " on the server."],
  [/give --price MODEL=IN,OUT or, on a server, set one/, "set one"],
  [/, or give --no-sandbox to run/, ", or have an admin turn the sandbox off to run"],
  [/Say how it is used with --intent FILE\./, "Say in its description what it is for."],
  [/ \(SKILLGAUGE_MAX_\w+\)/g, ""],
  [/spawn (\S+) ENOENT/, "$1 is not installed on the server"],
  [/ENOENT: no such file or directory, \w+ '(?:[^']*\/)?([^']*)'/, "$1 is missing"],
  [/^Invalid input: expected (?:number|int), received \w+$/, "must be a number"],
  [/^Too big: expected number to be <=(\S+)$/, "must be $1 or less"],
  [/^Too small: expected number to be >=(\S+)$/, "must be $1 or more"],
  [/^Too small: expected number to be >(\S+)$/, "must be more than $1"],
  [/^Too big: expected \w+ to have <=(\d+) (\w+)$/, "may have $1 $2 at the most"],
  [/^Too small: expected \w+ to have >=(\d+) (\w+)$/, "needs at least $1 $2"],
  [/^Invalid option: expected one of .*$/, "is not one of the choices"],
];

/** `exceptions.0.reason` as "Exceptions, number 1, reason", and `minQuality` as "Min quality". */
export function fieldWords(path: string): string {
  const words = path
    .split(".")
    .map((part) => (/^\d+$/.test(part) ? `number ${Number(part) + 1}` : part.replace(/(?<=[a-z])(?=[A-Z])|_/g, " ")))
    .join(", ")
    .toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A message for a page. Where it starts with the path of `field`, the field's `label` takes its place. */
export function pageWords(message: string, field?: string, label?: string): string {
  if (field && message.startsWith(`${field}: `))
    return `${label ?? fieldWords(field)}: ${pageWords(message.slice(field.length + 2))}`;
  return REWORDINGS.reduce((text, [raw, plain]) => text.replace(raw, plain), message);
}
