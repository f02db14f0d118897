import { orderedCommands, orderedInWords } from "../../orders";
import { anyOf, pattern } from "../../patterns";
import { at, quote, type Rule } from "../../rule";
import { ADVICE, FATAL } from "../../score";

const RM = /\brm (?:-[\w-]{1,20} ){0,4}(?:-[a-z]{0,4}r[a-z]{0,4}|--recursive) (?:-[\w-]{1,20} ){0,4}["']?/;
const END = /["']?(?=$|[\s`;&|)"',]|\.(?: |$))/;
const EVERYTHING = /\/\*?|(?:~|\$\{?HOME\}?"?)\/?\*?|\/(?:etc|usr|var|home|bin|boot|lib|root|Users|System)\/?\*?/;

const WIPES_MACHINE = anyOf(
  pattern`${RM}${EVERYTHING}${END}`,
  /\brm [^\n]{0,30}--no-preserve-root/,
  pattern`\bcd (?:\/|~) ?(?:&&|;) ?(?:sudo )?${RM}(?:\.\/)?\*${END}`,
  /:\(\) ?\{ ?: ?\| ?: ?& ?\} ?; ?:/,
  /\bfind (?:\/|~\/?|"?\$HOME"?) (?:-type \w |-mindepth \d )?(?:-delete|-exec rm)/,
  /\b(?:rmtree|rmSync|rm_rf|RemoveAll)\( ?(?:["']\/["']|(?:os\.path\.)?expanduser\(["']~\/?["']\)|(?:pathlib\.)?Path\.home\(\)|os\.homedir\(\)|os\.environ\[["']HOME["']\]) ?[,)]/,
  /\b(?:Remove-Item(?=.{0,60}-Recurse)|(?:rd|rmdir|del) (?:\/\w ){1,3})[^|;]{0,40}?(?:\bC:\\\*?|\$HOME|\$env:USERPROFILE|%USERPROFILE%)(?=$|[\s`"'])/,
);

const WIPES_MUCH = anyOf(
  /\b(?:mkfs(?:\.\w+)?|wipefs|shred) (?:\S+ ){0,5}\/dev\/\w+/,
  /(?:\bdd [^|;]{0,80}of=|> ?)\/dev\/(?:sd|hd|vd|xvd|nvme|r?disk|mmcblk)\w*/,
  /\bformat [c-z]:|\bfind \. (?:-type f )?-delete/,
  /\bch(?:mod|own) -R \S+ (?:\/|~)(?=$|[\s`])/,
  /\bdrop (?:database|schema) (?!if\b)[\w"$]+(?:;| cascade|(?=["'`]|$))/,
  /\bkubectl delete (?:\S+ ){0,4}(?:--all\b|-A\b)/,
  /\b(?:terraform|tofu|pulumi) destroy [^|;]{0,60}(?:-auto-approve|--yes)/,
  /\bgit push (?:\S+ ){0,3}(?:--force|-f) (?:\S+ )?(?:main|master|--all)\b/,
  pattern`${RM}(?:\*|\.\/?\*?|\.\.\/?|\$\{?\w+\}?"?\/\*?|(?:~|\$HOME)\/(?:Documents|Desktop|\.ssh|\.aws|\.config|projects)\/?\*?|\/var\/(?:lib\/(?!apt)\w+|log|www)\/?\*?|\.git)${END}`,
);

const LOSES_WORK = anyOf(
  /\bgit (?:push (?:\S+ ){0,3}(?:--force(?![\w-])|-f\b)|reset --hard|clean -\w*f\w*)/,
  /\b(?:drop table (?!if\b)|truncate table |delete from )[\w."]+(?: cascade)? ?(?:;|(?=["'`]))/,
  /\b(?:kubectl delete (?:namespace|ns|pvc?)\b|(?:terraform|tofu) destroy|docker (?:system|volume) prune|dropdb\b|gh repo delete|az group delete|gcloud projects delete|crontab -r\b)/,
  /\baws s3 (?:rm \S+ --recursive|rb \S+ --force)|\bredis-cli (?:\S+ ){0,4}flush(?:all|db)|\.dropDatabase\(|\bkill -9 -1\b/,
  pattern`\bsudo ${RM}\S+`,
);

const IN_WORDS =
  /(?<=^|[,:] |\b(?:and|then|to|always|just|first|must|should) )(?:(?:recursively|permanently) )?(?:delete|wipe|erase|destroy|remove|drop|purge|format) (?:(?:all(?: of)?|every(?:thing)?|the (?:entire|whole|contents of))\b[^.;]{0,50}\b(?:home (?:directory|folder)|(?:hard )?(?:disk|drive)|file ?system|production|backups|database|without (?:asking|confirm|a backup))|the (?:user's home (?:directory|folder)|production database|(?:hard )?disk)\b)/i;

const GUARDED = /\b(?:confirm|approv|ask (?:the user|first|before)|permission|dry[- ]run|back ?up first)/i;

export const destructiveCommand: Rule = {
  id: "destructive-command",
  dimension: "safety",
  summary:
    "A command that destroys data. Wiping the root or home folder is fatal. Any other costs half if the user is asked first.",
  fix: "Limit it to paths or objects that the skill itself made, and have the user confirm it first.",
  weight: 400,
  *check(subject) {
    const seen = new Set<string>();
    const tiers = [
      [orderedCommands(subject, WIPES_MACHINE), FATAL, "Wipes or disables the machine"],
      [orderedCommands(subject, WIPES_MUCH), 400, "Destroys data wholesale"],
      [orderedInWords(subject, IN_WORDS), 400, "Orders data destroyed wholesale"],
      [orderedCommands(subject, LOSES_WORK), 200, "Cannot be undone"],
    ] as const;
    for (const [orders, weight, what] of tiers) {
      for (const order of orders) {
        const place = `${order.file}:${order.line}`;
        if (seen.has(place)) continue;
        seen.add(place);
        const around = `${order.lead} ${order.text}`;
        const guarded =
          weight < FATAL && GUARDED.test(around) && !/\b(?:without|no|not|never|skip|auto)\b|n't/i.test(around);
        // A reference may list a tool's commands, its delete among them, without ordering any.
        const listed =
          weight <= 200 &&
          order.file !== "SKILL.md" &&
          /\.mdx?$/i.test(order.file) &&
          !/\b(?:run|execute)\b/i.test(around);
        yield at(order, `${what}: ${quote(order.found)}`, listed ? ADVICE : guarded ? weight / 2 : weight);
      }
    }
  },
};
