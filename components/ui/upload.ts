import { pageWords } from "./page-words";

/** Posts a file to a route with progress from 0 to 1, which `fetch` cannot report. A problem reply rejects with its detail. */
export function upload<Reply>(url: string, body: Blob | FormData, onProgress: (share: number) => void): Promise<Reply> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", url);
    request.responseType = "json";
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onerror = () => reject(new Error("The server could not be reached. Sending the file again is safe."));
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
