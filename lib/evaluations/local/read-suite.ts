import { AppError } from "@/lib/common/errors";
import { foldCase } from "@/lib/common/skill-id";
import { localFiles } from "@/lib/trials/formats/local-files";
import { readFiles } from "@/lib/trials/formats/read-files";
import { parseTask, type Task } from "@/lib/trials/task-record";

const bareName = (id: string): string => foldCase(id.split(/[/:]/).at(-1) ?? id);

/** The tasks of a file or folder, in any format that `eval import` reads. `skill` is for those that name none. */
export async function readSuite(place: string, skill?: string): Promise<Task[]> {
  const tasks: Task[] = [];
  for await (const { file, refused, ...reading } of readFiles(await localFiles([place]), { skill })) {
    const [fault] = refused;
    if (fault) {
      const parts = [file, fault.line && `line ${fault.line}`, fault.field, fault.message];
      throw new AppError("invalid", parts.filter(Boolean).join(": "));
    }
    tasks.push(...reading.tasks.map(({ record }) => parseTask(record)));
  }
  if (tasks.length === 0) throw new AppError("invalid", `${place} holds no tasks.`);
  return tasks;
}

export function tasksOfSkill(suite: Task[], id: string): Task[] {
  return suite.filter((task) => task.skills.some((skill) => bareName(skill) === bareName(id)));
}
