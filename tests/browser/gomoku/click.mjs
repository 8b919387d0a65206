/** Clicks a point of a whole 15 × 15 board. */
export async function clickPoint(board, point) {
  await board.scrollIntoViewIfNeeded();
  const place = [point.charCodeAt(0) - 97, 15 - Number(point.slice(1))];
  const { x, y } = await board.evaluate(
    (svg, [left, top]) =>
      svg.ownerDocument.defaultView.DOMPoint.fromPoint({ x: left, y: top })
        .matrixTransform(svg.getScreenCTM())
        .toJSON(),
    place,
  );
  await board.page().mouse.click(x, y);
}
