import type { ReactNode } from "react";
import type { SkillTabProps } from "@/components/skill/tab-props";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import type { Db } from "@/db/connection";
import { listVersionFiles, readVersionFiles } from "@/lib/catalog/files";
import { mayDownload } from "@/lib/catalog/version-archive";
import { pickVersion, type Version, versionsOf } from "@/lib/catalog/versions";
import { compareVersions } from "@/lib/catalog/views/compare-versions";
import { entryText } from "@/lib/catalog/views/entry-text";
import { sourcePage } from "@/lib/catalog/views/source-page";
import { MAIN_FILE } from "@/lib/decoding/skills/skill-files";
import { VersionComparison } from "./comparison";
import { FileList } from "./file-list";
import { FileView } from "./file-view";
import { SourceLines } from "./source-lines";
import { NoVersion, VersionFrame } from "./version-frame";

async function oneFile(db: Db, version: Version, paths: string[], query: Record<string, string>): Promise<ReactNode> {
  if (!version.hasFiles) {
    return (
      <Card title="Catalog entry" hint="This version came from a catalog, and has no files." flush>
        <SourceLines page={sourcePage(await entryText(db, version.id))} />
      </Card>
    );
  }
  const [file] = await readVersionFiles(db, version.id, query.file ?? MAIN_FILE);
  if (!file) return <Notice tone="fail">This version has no file {query.file}.</Notice>;
  return (
    <FileView
      version={version}
      file={file}
      paths={paths}
      line={query.line ? Number.parseInt(query.line, 10) || 0 : undefined}
    />
  );
}

export async function FilesTab({ db, actor, skill, query }: SkillTabProps): Promise<ReactNode> {
  const versions = await versionsOf(db, skill.id);
  const version = pickVersion(versions, query.digest);
  if (!version) return <NoVersion owner={skill.owner} asked={query.digest} />;
  const against = query.against ? pickVersion(versions, query.against) : null;
  if (against === undefined) return <NoVersion owner={skill.owner} asked={query.against} />;
  const files = await listVersionFiles(db, version.id);
  const current = against ? undefined : (query.file ?? MAIN_FILE);
  const list = version.hasFiles && (
    <FileList version={version} files={files} current={current} downloadable={mayDownload(actor, version)} />
  );
  return (
    <VersionFrame versions={versions} current={version} tab="files" aside={list}>
      {against ? (
        <VersionComparison from={against} to={version} comparison={await compareVersions(db, against, version)} />
      ) : (
        await oneFile(
          db,
          version,
          files.map(({ path }) => path),
          query,
        )
      )}
    </VersionFrame>
  );
}
