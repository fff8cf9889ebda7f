// All that a sandbox's frame does: it starts the worker, and gives it the port to the page.

/** @param {MessageEvent<string>} event */
onmessage = ({ source, data: script, ports }) => {
  if (source !== parent) return;
  const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  worker.onerror = () => parent.postMessage(null, "*");
  worker.postMessage(null, [...ports]);
};
