// What wasm-bindgen makes of crates/site/src/bindings.rs.

export default function load(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;

export class Engine {
  static start(): Engine;
  ask(route: string, body: string, seed: bigint): string;
  hand_in(ran: string, stdout: Uint8Array, stderr: Uint8Array, file: Uint8Array | undefined): string;
}
