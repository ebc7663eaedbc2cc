// Lays out any part of a level from pieces that tileproof drew.
/* exported Mosaic */

/**
 * @typedef {object} StoredMosaic As `picture/mosaic.rs` describes it.
 * @property {string} pieces
 * @property {number} scale
 * @property {Pair[]} blocks
 * @property {number} side
 * @property {string} cells
 */

class Mosaic {
  /** @param {StoredMosaic} stored */
  static async load(stored) {
    const sheet = new Image();
    sheet.src = stored.pieces;
    const packed = new Blob([Uint8Array.from(atob(stored.cells), (letter) => letter.charCodeAt(0))]);
    const unpacked = new Response(packed.stream().pipeThrough(new DecompressionStream("deflate")));
    const [cells] = await Promise.all([unpacked.arrayBuffer(), sheet.decode()]);
    return new Mosaic(stored, sheet, new DataView(cells));
  }

  /**
   * @param {StoredMosaic} stored
   * @param {HTMLImageElement} sheet
   * @param {DataView} cells
   */
  constructor({ scale, blocks, side }, sheet, cells) {
    this.scale = scale;
    this.side = side;
    this.sheet = sheet;
    this.cells = cells;
    this.blocks = new Map(blocks.map((corner, index) => [corner.join(), index]));
  }

  /**
   * The number of a cell's piece, or 0 if it has none.
   * @param {number} x
   * @param {number} y
   */
  pieceAt(x, y) {
    const [across, down] = [x % this.side, y % this.side];
    const block = x < 0 || y < 0 ? undefined : this.blocks.get(`${x - across},${y - down}`);
    return block === undefined ? 0 : this.cells.getUint16(2 * ((block * this.side + down) * this.side + across), true);
  }

  /**
   * Whole pixels leave no seams between pieces, so the canvas has their scale and the browser resizes it.
   * @param {HTMLCanvasElement} canvas
   * @param {Pair} corner
   * @param {Pair} size
   */
  draw(canvas, [left, top], [columns, rows]) {
    const { scale, sheet } = this;
    const [width, height, inRow] = [Math.round(columns * scale), Math.round(rows * scale), sheet.width / scale];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = canvas.getContext("2d");
    if (!pen) return;
    pen.clearRect(0, 0, width, height);
    const [shiftX, shiftY] = [Math.round(left * scale), Math.round(top * scale)];
    for (let y = Math.floor(top); y < top + rows; y++) {
      for (let x = Math.floor(left); x < left + columns; x++) {
        const index = this.pieceAt(x, y) - 1;
        const [fromX, fromY] = [(index % inRow) * scale, Math.floor(index / inRow) * scale];
        if (index >= 0) pen.drawImage(sheet, fromX, fromY, scale, scale, x * scale - shiftX, y * scale - shiftY, scale, scale);
      }
    }
  }
}
