#include "render/html/style.h"

const char PAGE_STYLE[] =
    ":root{color-scheme:light dark;--page:#f5f6f8;--card:#fff;--ink:#1b2027;--soft:#59636f;"
    "--grid:#e2e5ea;--blue:#1f66c1;--orange:#b85400;--red:#c0262d;--green:#17753a;"
    "--flame0:#f6b26b;--flame1:#f9cb8f;--flame2:#f29e72;--flame3:#f7d98b}\n"
    "@media(prefers-color-scheme:dark){:root{--page:#12151a;--card:#1b2027;--ink:#e6e9ee;"
    "--soft:#a0aab6;--grid:#323a45;--blue:#6db0ff;--orange:#ffab5e;--red:#ff8585;--green:#62d18a;"
    "--flame0:#8a4a17;--flame1:#7a5520;--flame2:#8c3f25;--flame3:#6f5a1c}}\n"
    // The page.
    "*{box-sizing:border-box}\n"
    "body{max-width:1240px;margin:auto;padding:24px 14px;background:var(--page);color:var(--ink);"
    "font:15px/1.45 system-ui,sans-serif;overflow-wrap:anywhere}\n"
    "h1{font-size:26px;margin:0}h2{font-size:19px;margin:28px 0 6px}h3{font-size:15px;margin:0}\n"
    "p{margin:2px 0;color:var(--soft)}a{color:var(--blue)}\n"
    "nav{display:flex;flex-wrap:wrap;gap:4px 18px;margin-top:8px}\n"
    "summary{color:var(--blue);cursor:pointer}\n"
    "footer{margin-top:28px;color:var(--soft);font-size:13px}\n"
    "#left-out ul{margin:0;padding-left:20px;color:var(--soft)}\n"
    ".alerts,.calm,figure{background:var(--card);border:1px solid var(--grid);border-radius:8px}\n"
    ".calm{padding:12px 14px;color:var(--green)}.alerts{list-style:none;margin:0;padding:0}\n"
    ".alerts li{display:flex;flex-wrap:wrap;gap:0 12px;padding:9px 14px}\n"
    ".alerts li+li{border-top:1px solid var(--grid)}.alerts div{flex:1 1 300px}\n"
    ".alerts b{width:116px;color:var(--red)}.alerts .warning b{color:var(--orange)}\n"
    ".alerts a{font-weight:600}.alerts p,figure p{font-size:13px}\n"
    ".figures{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(100%,380px),1fr));"
    "gap:14px;margin-top:10px}\n"
    ":is(#experiments,#launches,#violations) .figures{"
    "grid-template-columns:repeat(auto-fit,minmax(min(100%,460px),1fr))}\n"
    "figure{margin:0;padding:12px 14px;min-width:0;scroll-margin:14px}\n"
    "figure:target{outline:2px solid var(--blue)}figure:has(.flame){grid-column:1/-1}\n"
    // Charts are laid out in percent, so that their text keeps its size at any width.
    "svg{display:block;font-size:12px}text{fill:var(--soft)}.markers{position:absolute}\n"
    ".plot{width:calc(100% - 70px);height:170px;margin:32px 18px 44px 52px;overflow:visible}\n"
    "@media(max-width:380px){.x{font-size:11px}}\n"
    ".plot svg{overflow:visible}.grid{stroke:var(--grid)}\n"
    ".y text{text-anchor:end}.x text{text-anchor:middle}\n"
    "path{vector-effect:non-scaling-stroke;stroke-linejoin:round;pointer-events:none}\n"
    ".mark{fill:currentColor;stroke:currentColor}.mark path{fill:none}\n"
    ".blue{color:var(--blue)}.orange{color:var(--orange)}.grey{color:var(--soft)}\n"
    ".red{color:var(--red)}.green{color:var(--green)}.ink{color:var(--ink)}\n"
    ".thin{stroke-opacity:.45}.thick{stroke-width:2}.dashed{stroke-width:2;stroke-dasharray:6 4}\n"
    ".flag line{stroke-width:1.5;stroke-dasharray:3 3}\n"
    ".flag text{fill:currentColor;stroke:none;font-weight:600;text-anchor:middle}\n"
    ".legend{display:flex;flex-wrap:wrap;gap:0 14px;margin-bottom:4px}\n"
    ".legend svg{display:inline-block;margin-right:5px}\n"
    // Tables with a bar in each row.
    "table{width:100%;margin:8px 0;border-collapse:collapse;table-layout:fixed;font-size:13px}\n"
    "th{color:var(--soft);font-weight:400;text-align:left}th,td{padding:3px 6px 3px 0}\n"
    "tbody tr{border-top:1px solid var(--grid)}td svg,th svg{overflow:visible}\n"
    ".bars th:first-child{width:32%}.bars th:last-child{width:92px}\n"
    ".bars td:nth-child(2),.bars th:nth-child(2){padding:0 14px 0 8px}\n"
    ".bars td:last-child,.bars th:last-child{padding-right:0;text-align:right}\n"
    ".bars small{color:var(--soft);font-size:12px;display:inline-block}\n"
    ".words th:not(:last-child){width:84px}.words td{vertical-align:top}\n"
    ".flame{margin:10px 0 6px}.flame rect{stroke:var(--card);stroke-width:2}\n"
    ".flame text{fill:var(--ink)}.f0{fill:var(--flame0)}.f1{fill:var(--flame1)}"
    ".f2{fill:var(--flame2)}.f3{fill:var(--flame3)}\n";

// Each has an unseen disc around it, which makes it easier to point at.
#define MARKER(id, shape) \
    "<g id=\"" id "\"><circle r=\"7\" fill=\"transparent\" stroke=\"none\"/>" shape "</g>"

// clang-format off
const char MARKER_DEFINITIONS[] =
    "<svg class=\"markers\" width=\"0\" height=\"0\" aria-hidden=\"true\"><defs>"
    MARKER("dot", "<circle r=\"2\"/>")
    MARKER("ring", "<circle r=\"3\" fill=\"none\"/>")
    MARKER("square", "<rect x=\"-3\" y=\"-3\" width=\"6\" height=\"6\"/>")
    MARKER("triangle", "<polygon points=\"0,-3.5 3.5,3 -3.5,3\" fill=\"none\"/>")
    "</defs></svg>\n";
// clang-format on
