// Unpacks a gzip file. A browser takes only one member at a time, and does not say where it ended.
import { Refusal } from "../library.js";
import { checkSize } from "../state/puzzle.js";

const MOST_FALSE_STARTS = 16; // bytes that only look like a member's are 1 in 16 million

/** @type {(bytes: Uint8Array, at?: number) => boolean} */
export const isGzip = (bytes, at = 0) =>
  bytes[at] === 0x1f && bytes[at + 1] === 0x8b && bytes[at + 2] === 8;

/**
 * @param {Uint8Array<ArrayBuffer>} member
 * @param {number} size Of what came before it.
 * @returns {Promise<Blob | undefined>} Nothing, unless that is one whole member.
 */
async function unpackMember(member, size) {
  const stream = new Blob([member]).stream().pipeThrough(new DecompressionStream("gzip"));
  const pieces = [];
  for (const reader = stream.getReader(); ;) {
    const piece = await reader.read().catch(() => undefined);
    if (!piece?.value) return piece && new Blob(pieces);
    checkSize((size += piece.value.length));
    pieces.push(piece.value);
  }
}

/** @param {Uint8Array<ArrayBuffer>} bytes Each place where a member may begin is tried as an end. */
export async function gunzip(bytes) {
  const members = [];
  let [start, size, falseStarts] = [0, 0, 0];
  for (let end = 1; end <= bytes.length && falseStarts < MOST_FALSE_STARTS; end++) {
    if (end < bytes.length && !isGzip(bytes, end)) continue;
    const member = await unpackMember(bytes.subarray(start, end), size);
    if (!member) {
      falseStarts++;
      continue;
    }
    members.push(member);
    [start, size] = [end, size + member.size];
  }
  if (start < bytes.length) throw new Refusal("it is damaged, or has something after its end");
  return new Uint8Array(await new Blob(members).arrayBuffer());
}
