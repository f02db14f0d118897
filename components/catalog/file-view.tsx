import { posix } from "node:path";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import type { Version } from "@/lib/catalog/versions";
import { decodeText } from "@/lib/decoding/skills/decode-text";
import type { SkillFile } from "@/lib/decoding/skills/skill-files";
import { versionHref } from "./labels";
import { isCheapToRender, SkillMarkdown } from "./skill-markdown";
import { SourceLines } from "./source-lines";
import { visible } from "./visible";

interface Props {
  version: Version;
  file: SkillFile;
  paths: string[];
  /** Asks for the source, at this line. */
  line?: number;
}

export function FileView({ version, file, paths, line }: Props): ReactNode {
  const text = decodeText(file.bytes)?.text;
  const href = (rest: Record<string, string | number> = {}): string =>
    versionHref(version, "files", { file: file.path, ...rest });
  const title = <span className="wrap-anywhere">{visible(file.path)}</span>;
  if (!text) return <Card title={title}>{text === "" ? "This file is empty." : "This file is not text."}</Card>;
  const renders = /\.md$/i.test(file.path) && isCheapToRender(text);
  if (!renders || line !== undefined) {
    return (
      <Card
        title={title}
        flush
        actions={
          renders && (
            <Link href={href()} className="button button-small">
              Show rendered
            </Link>
          )
        }
      >
        <SourceLines text={text} line={line} hrefOfLine={(to) => href({ line: to })} />
      </Card>
    );
  }
  const [head = "", fields] = /^---\n([\s\S]*?)\n---[ \t]*(?:\n|$)/.exec(text) ?? [];
  const hrefOfFile = (target: string): string | undefined => {
    const path = posix.join(posix.dirname(file.path), target);
    return paths.includes(path) ? href({ file: path }) : undefined;
  };
  return (
    <Card
      title={title}
      actions={
        <Link href={href({ line: 0 })} className="button button-small">
          Show source
        </Link>
      }
    >
      {fields && (
        <pre className="mb-3 whitespace-pre-wrap rounded-md border p-3 text-xs text-muted wrap-anywhere">
          {visible(fields)}
        </pre>
      )}
      <SkillMarkdown text={text.slice(head.length)} hrefOfFile={hrefOfFile} />
    </Card>
  );
}
