// The fragment of a link: `recipe=NAME` or `code=DATA`, then optionally `&rank=0.8` and `&seed=2`. DATA is the
// pattern's UTF-8 as a zlib stream, in base64url. The stream's checksum catches a link that was cut short.

/** @typedef {{text?: string, recipe?: string, rank: number, seed: number}} Link */

export const defaultChance = {rank: 0.5, seed: 1};
const maxPatternBytes = 64 * 1024;
/** Browsers take seconds to lay out a text area with many more lines, or with a much longer line of accents. */
const maxLines = 5000;
const maxLineLength = 4000;
/** Enough for the longest pattern, even if it does not compress. */
const maxFragmentLength = 100_000;
/** Deflate expands at most about 1,000 times, so a slice of this many bytes gives at most 256 KiB. */
const sliceBytes = 256;
const damaged = 'it is damaged, or was cut short';
const tooLong = `the pattern is longer than ${maxPatternBytes / 1024} KiB`;

/**
 * @param {string} text
 * @returns {string} Why the page does not take it, or nothing if it does.
 */
export function excessOf(text) {
    if (text.length > maxPatternBytes || new TextEncoder().encode(text).length > maxPatternBytes) return tooLong;
    const lines = text.split(/\r\n?|\n/);
    if (lines.length > maxLines) return `the pattern has more than ${maxLines} lines`;
    const long = lines.findIndex((line) => Array.from(line).length > maxLineLength);
    return long < 0 ? '' : `line ${long + 1} is longer than ${maxLineLength} characters`;
}

/** @param {string} text */
async function pack(text) {
    const stream = new Blob([text]).stream().pipeThrough(new CompressionStream('deflate'));
    const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
    return base64.replace(/\+/g, '-').replace(/\//g, '_').replace(/=/g, '');
}

/**
 * @param {string} code
 * @returns {Promise<string | null>} Null as soon as the text is too long. A damaged code throws.
 */
async function unpack(code) {
    const bytes = Uint8Array.from(atob(code.replace(/-/g, '+').replace(/_/g, '/')), (c) => c.charCodeAt(0));
    let at = 0;
    const slices = new ReadableStream({
        pull: (stream) => (at < bytes.length ? stream.enqueue(bytes.slice(at, at += sliceBytes)) : stream.close()),
    });
    const reader = slices.pipeThrough(new DecompressionStream('deflate')).getReader();
    const decoder = new TextDecoder('utf-8', {fatal: true});
    let text = '';
    let size = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
        size += part.value.length;
        if (size > maxPatternBytes) {
            await reader.cancel();
            return null;
        }
        text += decoder.decode(part.value, {stream: true});
    }
    return text + decoder.decode();
}

/**
 * @param {Link} link
 * @returns {Promise<string>} With its `#`.
 */
export async function fragmentOf({text = '', recipe, rank, seed}) {
    return (recipe ? `#recipe=${recipe}` : `#code=${await pack(text)}`) +
        (rank === defaultChance.rank ? '' : `&rank=${rank}`) + (seed === defaultChance.seed ? '' : `&seed=${seed}`);
}

/**
 * @param {string} fragment With its `#`.
 * @returns {Promise<Link>} A refusal is an `Error` that says why, without quoting the fragment.
 */
export async function readFragment(fragment) {
    if (fragment.length > maxFragmentLength) throw new Error(tooLong);
    const fields = new URLSearchParams(fragment.slice(1));
    const rank = fields.get('rank') ?? String(defaultChance.rank);
    const seed = fields.get('seed') ?? String(defaultChance.seed);
    if (!/^(0(\.\d+)?|1(\.0+)?)$/.test(rank)) throw new Error('its rank is not a number from 0 to 1');
    if (!/^\d{1,9}$/.test(seed)) throw new Error('its seed is not a whole number of up to nine digits');
    const chance = {rank: Number(rank), seed: Number(seed)};

    const code = fields.get('code');
    const recipe = fields.get('recipe');
    if (code === null) {
        if (recipe === null) throw new Error('it holds no pattern');
        return {recipe, ...chance};
    }
    const text = await unpack(code).catch(() => Promise.reject(new Error(damaged)));
    if (text === null) throw new Error(tooLong);
    if (excessOf(text)) throw new Error(excessOf(text));
    return {text, ...chance};
}
