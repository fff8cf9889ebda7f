/** The folders of this version and of its Python, and the files that it needs at once. */
declare const BUILD: { app: string; pyodide: string; files: string[] };
