"""What a column's name says about its contents."""

import re

_SUBJECT = "sample|subject|specimen|patient|participant|animal|mouse|rat|probe|muestra|échantillon"
_NUMBER = "number|num|no|nr|id|index|idx|#"
_GROUP = (
    "species|group|gruppe|groupe|grupo|class|condition|treatment|genotype|type|cluster|label|category"
    "|batch|cage|sex|gender"
)
_IDENTIFIER = re.compile(
    rf"(.* )?id|({_SUBJECT}|case|record|row|trial|run|obs|observation)? ?({_NUMBER})"
    rf"|{_SUBJECT}|obs|observation|row|unnamed 0"
)
_SAMPLE = re.compile(rf"((otu|asv|gene|entrez|feature) ?)?id|({_SUBJECT}|well) ?({_NUMBER}|name)?")
_AXIS = re.compile(r"(wavelength|wavenumber|wellenlänge|raman shift|m/z)s?( ?[(\[/].*| nm| cm 1)?")
_CODE = re.compile(rf"(?i)({_GROUP}|replicate|rep|plate)[ _.]?({_NUMBER}|code)?\.?")
_HEADING = re.compile(
    rf"#? ?({_SUBJECT}|{_GROUP}|gene?|symbol|otu|asv|taxon|taxa|feature|protein|metabolite|compound|analyte"
    r"|name|id|well|time|day|dose|site|country|variable|unit|einheit|unité|<>)s? ?(id|name|symbol|\(.*\))?"
)
_FEATURES = {
    "genes": r"genes?(?![a-z])|gene ?(id|name|symbol)|^gen$|^gène|^ensg|^ensmusg|^symbol$",
    "transcripts": r"transcript",
    "proteins": r"prot[eé][ií]n",
    "peptides": r"peptid",
    "metabolites": r"m[eé]tabolit",
    "lipids": r"^lipid",
    "miRNAs": r"^mi ?r(na)?$",
    "taxa": r"^#? ?(otu|asv|taxon|taxa|taxonomy|clade)(?![a-z])",
    "wavelengths": r"^(wavelength|wellenlänge|longueur d|longitud de onda|nm$)",
    "wavenumbers": r"^(wavenumber|wellenzahl|raman shift|cm 1$)",
    "analytes": r"^analyt",
    "compounds": r"^compound",
    "measurements": r"^(element|oxide|feature|variable|parameter|target|assay|measure(?!d)|item|question|merkmal"
    r"|m/z|probe ?set|id ref)",
}
_PERSON = re.compile(rf"({_SUBJECT}|cell|barcode|student|person|respondent|proband|amostra|campione)s?( .*)?")
_COVARIATE = re.compile(rf"({_GROUP}|dose|time|day|age|replicate|plate|order|injection order)s?( \(.*\))?")
_DISCARD = re.compile(r"reverse|decoy|contaminant|identified by site")
_BASE_UNIT = (
    r"(?:[pnµμumcdkMG]?(?:g|l|L|m|M|s|mol|Pa|V|A|W|J|N|Hz|K|Da|S|cal|eq|U|bp|bar)|°[CF]?|(?:wt)?%|‰|pp[mbt]"
    r"|hr?|min|d|yr?|wk|(?:day|week|month|year|hour)s?|IU|mmHg|rpm|lbs?|oz|in|ft|bpm|AU)(?:\^?-?\d|[²³⁻¹]+)?"
)
_UNIT = re.compile(rf"[(\[]?{_BASE_UNIT}(?:[/·* ]\d*{_BASE_UNIT}){{0,3}}[)\]]?")


def is_unit(text: str) -> bool:
    return bool(_UNIT.fullmatch(text))


def words(label: str) -> str:
    """`sampleID` and `Sample_id.` both become `sample id`."""
    return re.sub(r"[\s_.:-]+|(?<=[a-z])(?=[A-Z])", " ", label).strip().lower()


def is_identifier(label: str) -> bool:
    return bool(_IDENTIFIER.fullmatch(words(label)))


def is_number_word(label: str) -> bool:
    """A name that may stand over IDs, or as well over a count or nitric oxide."""
    return words(label) in ("number", "num", "no", "nr", "index")


def names_rows(label: str) -> bool:
    """Sample numbers, or the axis of a spectrum."""
    return bool(_SAMPLE.fullmatch(words(label)) or _AXIS.fullmatch(words(label)))


def is_heading(label: str) -> bool:
    """A word that stands over labels, and is not one of them."""
    return names_rows(label) or bool(_HEADING.fullmatch(words(label)))


def is_also_label(label: str) -> bool:
    """A heading that may as well name a row: Mouse above Elephant, Protein above Fat."""
    return words(label) in ("mouse", "rat", "protein", "time", "day", "dose", "sex")


def feature_noun(label: str) -> str | None:
    """`genes` for a heading like `Geneid`; None for one that names no kind of thing that is measured."""
    text = words(label[:100])
    return next((noun for noun, pattern in _FEATURES.items() if re.search(pattern, text)), None)


def is_subject(label: str) -> bool:
    """A heading over the things that were measured on, such as `Patient ID`."""
    return bool(_PERSON.fullmatch(words(label)))


def is_covariate(label: str) -> bool:
    return bool(_COVARIATE.fullmatch(words(label)))


def is_limit(label: str) -> bool:
    """A row of detection limits."""
    return bool(re.fullmatch(r"l?lo[dq]|l[dq]|m?dl|nwg|bg|.*(limit|grenze|límite).*", words(label)))


def is_uncertainty(label: str) -> bool:
    return bool(
        re.search(r"\b(err(or|eur)?|r?sd|sem?|std|stdev|cv|unc\w*|fehler|[12] ?(se?|σ))\b|±", words(label))
    )


def is_discard_flag(label: str) -> bool:
    return bool(_DISCARD.search(words(label)))


def mentions_group(label: str) -> bool:
    return bool(re.search(rf"\b({_GROUP})\b", words(label)))


def is_group(label: str) -> bool:
    return bool(_CODE.fullmatch(label))
