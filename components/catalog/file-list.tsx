import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import type { ListedFile } from "@/lib/catalog/files";
import type { Version } from "@/lib/catalog/versions";
import { visible } from "@/lib/catalog/views/visible";
import { formatNumber } from "@/lib/common/format";
import { plural } from "@/lib/common/text";
import { versionHref } from "./labels";

interface Props {
  version: Version;
  files: ListedFile[];
  current?: string;
  downloadable: boolean;
}

export function FileList({ version, files, current, downloadable }: Props): ReactNode {
  const download = (
    <a href={`/api/v1/versions/${version.id}/archive`} className="link text-xs">
      Zip
    </a>
  );
  return (
    <Card title={plural(files.length, "file")} actions={downloadable && download} flush>
      <ul className="max-h-96 overflow-y-auto border-t py-1 text-xs">
        {files.map(({ path, size }) => (
          <li key={path} className={`flex justify-between gap-3 px-4 py-1.5 ${path === current ? "bg-sunken" : ""}`}>
            <Link
              href={versionHref(version, "files", { file: path })}
              className="link min-w-0 wrap-anywhere"
              aria-current={path === current ? "true" : undefined}
            >
              {visible(path)}
            </Link>
            <span className="whitespace-nowrap text-muted tabular-nums">
              {size < 1024 ? `${size} B` : `${formatNumber(size / 1024, 1)} KiB`}
            </span>
          </li>
        ))}
      </ul>
    </Card>
  );
}
