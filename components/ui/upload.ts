import { pageWords } from "./page-words";

/** A browser refuses to read a chosen file once it has changed on disk, and reports that as a network error. */
export class ChangedFile extends Error {
  constructor(name: string) {
    super(`${name} has changed or moved since it was chosen. Choose it again.`);
  }
}

export function bytesOfChosen(file: File, length?: number): Promise<ArrayBuffer> {
  return file
    .slice(0, length)
    .arrayBuffer()
    .catch(() => {
      throw new ChangedFile(file.name);
    });
}

/** For a file input's click: choosing the same path again is otherwise no change, and keeps the stale file. */
export function forgetChoice({ currentTarget }: { currentTarget: HTMLInputElement | null }): void {
  if (currentTarget) currentTarget.value = "";
}

async function causeOfFailure(body: Blob | FormData): Promise<never> {
  const parts = body instanceof FormData ? [...body.values()] : [body];
  for (const part of parts) if (part instanceof File) await bytesOfChosen(part, 1);
  throw new Error("The server could not be reached. Sending the file again is safe.");
}

/** Posts a file to a route with progress from 0 to 1, which `fetch` cannot report. A problem reply rejects with its detail. */
export function upload<Reply>(url: string, body: Blob | FormData, onProgress: (share: number) => void): Promise<Reply> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", url);
    request.responseType = "json";
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onerror = () => causeOfFailure(body).catch(reject);
    request.onload = () => {
      if (request.getResponseHeader("content-type")?.startsWith("application/json")) resolve(request.response as Reply);
      else
        reject(
          new Error(
            pageWords(request.response?.detail ?? `The server answered ${request.status}.`, request.response?.field),
          ),
        );
    };
    request.send(body);
  });
}
