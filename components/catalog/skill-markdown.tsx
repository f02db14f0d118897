import type { Root } from "hast";
import { type Components, toJsxRuntime } from "hast-util-to-jsx-runtime";
import type { ReactNode } from "react";
import { Fragment, jsx, jsxs } from "react/jsx-runtime";
import { Scroller } from "@/components/ui/table";

const STYLES = [
  "flex flex-col gap-3 leading-relaxed wrap-anywhere",
  "[&_h3]:mt-2 [&_h3]:text-lg [&_h3]:font-semibold [&_h4]:mt-2 [&_h4]:text-base [&_h4]:font-semibold [&_:is(h5,h6)]:font-semibold",
  "[&_ol]:list-decimal [&_ul]:list-disc [&_:is(ol,ul)]:pl-6 [&_li]:my-0.5 [&_blockquote]:border-l-2 [&_blockquote]:pl-3",
  "[&_code]:rounded [&_code]:bg-sunken [&_:not(pre)>code]:px-1 [&_pre]:whitespace-pre-wrap [&_pre]:rounded-md [&_pre]:bg-sunken [&_pre]:p-3",
].join(" ");

/** HTML stays text, images are never fetched, and a link leads only to the web or to another file of the skill. */
export function SkillMarkdown({
  tree,
  hrefOfFile,
}: {
  tree: Root;
  hrefOfFile(path: string): string | undefined;
}): ReactNode {
  const components: Partial<Components> = {
    h1: "h3",
    h2: "h4",
    h3: "h5",
    h4: "h6",
    h5: "h6",
    img: ({ alt }) => <span className="text-muted">[image{alt && `: ${alt}`}]</span>,
    input: ({ checked }) => (checked ? "☑" : "☐"),
    table: ({ children }) => (
      <Scroller label="A table in the skill" className="rounded-md border">
        <table className="data-table wrap-normal">{children}</table>
      </Scroller>
    ),
    a: ({ href = "", children }) => {
      const target = /^https?:\/\//i.test(href) ? href : hrefOfFile(href.replace(/#.*/, ""));
      return target ? (
        <a href={target} className="link" rel="nofollow noreferrer ugc">
          {children}
        </a>
      ) : (
        children
      );
    },
  };
  return (
    <div className={STYLES}>{toJsxRuntime(tree, { Fragment, jsx, jsxs, components, ignoreInvalidStyle: true })}</div>
  );
}
