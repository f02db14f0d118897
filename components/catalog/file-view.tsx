import { posix } from "node:path";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import type { Version } from "@/lib/catalog/versions";
import { markdownTree } from "@/lib/catalog/views/markdown";
import { sourceOf } from "@/lib/catalog/views/source-page";
import { visible } from "@/lib/catalog/views/visible";
import type { SkillFile } from "@/lib/decoding/skills/skill-files";
import { versionHref } from "./labels";
import { SkillMarkdown } from "./skill-markdown";
import { SourceLines } from "./source-lines";

interface Props {
  version: Version;
  file: SkillFile;
  paths: string[];
  /** Asks for the source, at this line. */
  line?: number;
}

export async function FileView({ version, file, paths, line }: Props): Promise<ReactNode> {
  const source = await sourceOf(file.bytes, line);
  const href = (rest: Record<string, string | number> = {}): string =>
    versionHref(version, "files", { file: file.path, ...rest });
  const title = <span className="wrap-anywhere">{visible(file.path)}</span>;
  if (!source || source.text === "")
    return <Card title={title}>{source ? "This file is empty." : "This file is not text."}</Card>;
  const isMarkdown = /\.md$/i.test(file.path);
  const [head = "", fields] = /^---\n([\s\S]*?)\n---[ \t]*(?:\n|$)/.exec(source.text ?? "") ?? [];
  const tree = isMarkdown && source.text ? await markdownTree(source.text.slice(head.length)) : null;
  if (!tree || line !== undefined) {
    return (
      <Card
        title={title}
        hint={isMarkdown && !tree ? "Shown as source: it is too long or too intricate to render." : undefined}
        flush
        actions={
          tree && (
            <Link href={href()} className="button button-small">
              Show rendered
            </Link>
          )
        }
      >
        <SourceLines page={source.page} line={line} hrefOfLine={(to) => href({ line: to })} />
      </Card>
    );
  }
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
      <SkillMarkdown tree={tree} hrefOfFile={hrefOfFile} />
    </Card>
  );
}
