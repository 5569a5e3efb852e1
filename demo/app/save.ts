/** Browsers start reading the link some time after the click, and do not say when. */
const LINK_LIFETIME_MS = 60_000;

export function save(blob: Blob, filename: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(blob);
  link.download = filename;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), LINK_LIFETIME_MS);
}
