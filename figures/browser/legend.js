// Tells Python which groups a click in the legend has hidden, where the figure's `meta.legend` lists its groups.

const heardLegends = new WeakSet();

function reportHidden(plot) {
  const { setting, groups } = plot.layout.meta?.legend ?? {};
  const isHidden = (group) => plot.data.some((trace) => trace.legendgroup === group && trace.visible === "legendonly");
  if (setting) plot.closest(".fs-scene").parentElement.scene.report(setting, groups.filter(isHidden));
}

addEventListener("pointerdown", ({ target }) => {
  const plot = target.closest?.(".fs-plot .legend")?.closest(".fs-plot");
  if (!plot || heardLegends.has(plot.on)) return;
  heardLegends.add(plot.on);
  plot.on("plotly_restyle", () => reportHidden(plot));
}, true);
