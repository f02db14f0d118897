/** The start of a random id tells machines apart. An id of another form stays whole. */
export function shortMachineId(id: string): string {
  return /^[0-9a-f-]{36}$/.test(id) ? id.slice(0, 8) : id;
}
