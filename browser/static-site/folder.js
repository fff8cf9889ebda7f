// The folder of this version's files. The page's script is in it, and the workbench's in its `marking`.

export const APP = new URL(".", import.meta.url).href.replace(/marking\/$/, "");
