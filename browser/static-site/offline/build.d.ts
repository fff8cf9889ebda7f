/** The folders of this version and of its Python, the files that it needs at once, and those that only students need. */
declare const BUILD: { app: string; pyodide: string; files: string[]; marker: string[] };
