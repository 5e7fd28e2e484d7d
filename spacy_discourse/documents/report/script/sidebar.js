// Draws an essay's outline again, as sidebar.html first drew it.

function shorten(text, lang, length) {
  const limit = lang === "zh" ? Math.floor(length / 3) : length;
  const characters = Array.from(text.split(SPACE).filter(Boolean).join(" "));
  if (characters.length <= limit) return characters.join("");
  const space = characters.lastIndexOf(" ", limit - 1);
  const kept = characters.slice(0, space > limit / 2 ? space : limit).join("");
  return `${kept.replace(/[,.;:，。；：、]+$/u, "")}…`;
}

function verdictList(argument) {
  const { sheet } = argument;
  const labels = sheet.labels.filter((label) => sheet.roleOf({ label }) !== "other");
  const withDoubt = (label, verdict) => {
    const isMarked = argument.withLabel(label).length > 0;
    if (verdict === "found" && !isMarked) return `${label} (but not marked)`;
    return verdict === "not found" && isMarked ? `${label} (its mark is doubtful)` : label;
  };
  const entries = VERDICTS.map((verdict) => {
    const named = labels.filter((label) => argument.verdict(label) === verdict);
    const list = named.map((label) => withDoubt(label, verdict)).join(", ");
    return list && [make("dt", { "data-verdict": verdict }, verdict), make("dd", {}, list)];
  });
  return make("dl", { class: "verdicts" }, entries);
}

function drawOutline(argument) {
  const { sheet } = argument;
  const { lang } = sheet.record;
  const quote = (tag, run, length, ...more) => {
    const look = sheet.looks.get(run.label);
    const name = make("b", { class: `tag ${look.css}${marksOf(run)}` }, look.name);
    return make(tag, {}, name, " ", make("bdi", { lang }, shorten(sheet.textOf(run), lang, length)), more);
  };
  const remark = (text) => text && make("li", { class: "remark" }, text);
  const support = (run) => {
    const count = argument.sentencesOf(run).length;
    return quote("li", run, 70, count > 1 && [" ", make("small", {}, `${count}\xa0sentences`)]);
  };
  const item = (point) =>
    make(
      "li",
      { class: !point.claim && "unclaimed" },
      point.claim && quote("p", point.claim, 200),
      make("ul", {}, point.support.map(support), remark(argument.lack(point))),
    );
  const previews = argument.previews().map((run) => quote("li", run, 70));
  const outline = make(
    "aside",
    { class: "outline" },
    make("h3", {}, "Outline"),
    verdictList(argument),
    argument.withRole("thesis").map((run) => quote("p", run, 300)),
    previews.length && make("ul", { class: "previews" }, remark("Reasons that it previews"), previews),
    make("ol", {}, argument.points().map(item)),
    argument.withRole("closing").map((run) => quote("p", run, 100)),
  );
  sheet.article.querySelector(".outline").replaceWith(outline);
}
