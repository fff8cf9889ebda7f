/** The folders of this version and of its Python, the files that it needs at once, those that only students need, and hashes by path. */
declare const BUILD: { app: string; pyodide: string; files: string[]; marker: string[]; hashes: Record<string, string> };
