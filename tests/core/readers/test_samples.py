"""Lab tables as samples × measurements."""

import io
import json
import warnings

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from fourspaces.core import InputError, Question, Source, Table, pca, read_samples, read_table
from fourspaces.core.decisions import Kind
from fourspaces.core.readers.samples.families import replicate_groups

# The option that gives the expected reading, for each question that a reference file may raise.
ANSWERS = {
    "fmri_long.csv": {"across": "a column for each timepoint"},
    "proteinGroups.txt": {"columns": "Reporter intensity corrected …"},
    "wdbc.data": {"code": "groups"},
    "uci_id_and_class.data": {"code": "groups"},
    "qualtrics.csv": {"columns": "only Q1 to Q3"},
}
GENES = "gene,wt_1,wt_2,ko_1,ko_2\nabc,12,13,41,39\ndef,30,28,4,5\nghi,1,2,2,1\n"
SAMPLES = "sample,x,y,z\na-1,1.5,2,30\nb-1,2.5,3,10\nc-1,0.5,1,20\nd-1,4.5,7,50\n"


def file(text):
    return io.BytesIO(text.encode())


def read(text, sheet=None, **keywords):
    return read_samples(file(text), metadata=sheet and file(sheet), **keywords)


def asked(text, **keywords):
    with pytest.raises(Question) as raised:
        read(text, **keywords)
    assert 1 < len(raised.value.options) <= 12
    return raised.value


def csv(frame, **keywords):
    return frame.to_csv(**{"index": False} | keywords)


def counts(rows=400, columns=6, seed=0):
    rng = np.random.default_rng(seed)
    return rng.poisson(np.exp(rng.normal(4, 2, (rows, 1))) * rng.uniform(0.7, 1.4, (rows, columns)))


def words(count, seed=0):
    rng = np.random.default_rng(seed)
    return ["".join(rng.choice(list("bcdfghklmnp"), 7)) for _ in range(count)]


def kinds(table):
    return {decision.kind for decision in table.decisions}


@pytest.mark.parametrize("folder", ["lab", "small"])
def test_the_reference_files(folder, shared):
    for name, expected in json.loads((shared / folder / "expected.json").read_text()).items():
        path = shared / folder / name
        if expected["shape"] is None:
            with pytest.raises(InputError, match="empty"):
                read_samples(path)
            continue
        if name in ANSWERS:
            with pytest.raises(Question) as raised:
                read_samples(path)
            assert ANSWERS[name][raised.value.name] in raised.value.options
        table = read_samples(path, answers=ANSWERS.get(name))
        assert list(table.shape) == expected["shape"], name
        if "values" in expected:
            assert_allclose(table.values, np.array(expected["values"], float), err_msg=name)
        else:
            assert np.nansum(table.values) == pytest.approx(expected["sum_without_gaps"], 1e-7), name
            assert np.isnan(table.values).sum() == expected["gaps"], name
        for side in {"row_labels", "column_labels"} & expected.keys():
            assert getattr(table, side) == expected[side], name
        for groups in expected["groups"].values() if isinstance(expected.get("groups"), dict) else ():
            assert groups in table.annotations.values(), name
        if "eigenvalues" in expected:
            assert_allclose(pca(table).eigenvalues, expected["eigenvalues"], atol=1e-6)


def test_clean_reference_files_get_no_question(shared):
    paths = [*(shared / "files").iterdir(), *(shared / "tables").glob("*.csv")]
    for path in paths:
        if path.name not in ("expected.json", "coffee_labels.csv"):
            samples, written = read_samples(path), read_table(path)
            aside = {"longley.csv": 1, "penguins_raw.csv": 1}.get(path.name, 0)
            assert_array_equal(samples.values, written.values[:, aside:], path.name)


def test_airway_with_its_sheet_matches_r(shared):
    lab = shared / "lab"
    expected = json.loads((lab / "expected.json").read_text())["airway_rawcounts.csv"]
    table = read_samples(lab / "airway_rawcounts.csv", metadata=lab / "airway_metadata.csv")
    assert table.notes[0] == "8 samples (columns) × 64,102 genes."
    assert table.annotations["dex"] == ["control", "treated"] * 4
    result = pca(table, 3, normalise="median_ratio", log="1+x", top=500)
    assert_allclose(result.explained, expected["explained_median_ratio_ln1p_top500"], 1e-7)


def test_coffee_labels_join_by_order(shared):
    table = read_samples(shared / "tables/coffee_spectra.csv", metadata=shared / "tables/coffee_labels.csv")
    assert table.annotations["labels"] == pd.read_csv(shared / "tables/coffee_labels.csv")["labels"].tolist()
    assert Kind.SHEET_BY_ORDER in kinds(table)


@pytest.mark.parametrize(
    "names",
    [
        ["Kontrolle_1", "Kontrolle_2", "Kontrolle_3", "Hitze_1", "Hitze_2", "Hitze_3"],
        ["対照1", "対照2", "対照3", "処理1", "処理2", "処理3"],
        [f"run/{name}.sorted.bam" for name in ("x7", "b", "c2", "d", "e9", "f")],
    ],
)
def test_samples_in_columns_are_found_in_any_language(names):
    values = counts()
    frame = pd.DataFrame(values, columns=names)
    frame.insert(0, "Länge", np.random.default_rng(1).integers(300, 9_000, len(frame)))
    frame.insert(0, "Kennung", words(len(frame)))
    try:
        table = read(csv(frame, sep=";"))
    except Question as question:
        table = read(csv(frame, sep=";"), answers={question.name: question.options[0]})
    assert table.row_labels == names
    assert_array_equal(table.values, values.T)
    assert "set aside: Länge" in table.notes[0]


def test_one_sign_alone_asks_and_a_sheet_settles_it():
    names = ["Leber", "Herz", "Niere", "Lunge", "Milz", "Haut"]
    text = csv(pd.DataFrame(np.log1p(counts()), words(400), names), index=True)
    assert (asked(text).name, asked(text).options) == ("samples", ("rows", "columns"))
    assert read(text, answers={"samples": "rows"}).shape == (400, 6)
    assert read(text, "Organ;Art\n" + "".join(f"{name};{name[0]}\n" for name in names)).row_labels == names
    assert asked(text, answers={"samples": "sideways"}).name == "samples"


def test_a_sample_with_an_odd_name_is_asked_about_and_a_sum_or_mean_goes():
    values = counts(columns=7)
    frame = pd.DataFrame(values, words(400), ["pool", *(f"{g}_{k}" for g in "ab" for k in (1, 2, 3))])
    text = csv(frame.assign(Gesamt=values.sum(axis=1)), index=True, index_label="gene")
    assert_array_equal(read(text, answers={asked(text).name: "all columns"}).values, values.T)
    frame["pool"] = values[:, 1:].mean(axis=1).round(2)
    frame.insert(1, "p", np.random.default_rng(0).random(400))
    assert_array_equal(read(csv(frame, index=True)).values, values[:, 1:].T)


def test_an_odd_name_in_a_short_table_is_asked_about():
    text = "gene,wt_1,wt_2,ko_1,ko_2,pool\na,12,13,11,14,12\nb,300,280,310,290,305\nc,1,2,2,1,2\nd,70,75,66,80,71\n"
    assert asked(text).options == ("only wt_1 to ko_2", "all columns")


def test_samples_are_found_by_their_numbers_where_the_names_say_nothing():
    values, rng = counts(), np.random.default_rng(0)
    frame = pd.DataFrame({"mz": rng.uniform(100, 900, 400), "p": rng.random(400)})
    frame = frame.join(pd.DataFrame(values, columns=["Hoja", "Flor", "Tallo", "Raíz", "Fruto", "Yema"]))
    table = read(csv(frame), answers={"columns": asked(csv(frame)).options[0], "samples": "columns"})
    assert_array_equal(table.values, values.T)
    assert_array_equal(read(csv(pd.DataFrame(values, words(400)), index=True, header=False)).values, values.T)


def test_means_and_errors_beside_measurements_are_set_aside():
    values = np.random.default_rng(0).uniform(5, 50, (9, 6)).round(2)
    blocks = [np.c_[part, part.mean(axis=1), part.std(axis=1, ddof=1)] for part in np.hsplit(values, 2)]
    frame = pd.DataFrame(np.hstack(blocks).round(3), columns=words(10))
    assert_array_equal(read(csv(frame)).values, values)
    frame = pd.DataFrame(values, columns=["Cu", "Cu Error", "Zn", "Zn Error", "Pb", "Pb Error"])
    assert read(csv(frame)).column_labels == ["Cu", "Zn", "Pb"]


def test_a_design_is_asked_about_and_a_row_of_limits_is_no_sample():
    values = np.random.default_rng(0).uniform(5, 50, (12, 4)).round(2)
    frame = pd.DataFrame(values, [f"E{k}" for k in range(12)], list("pqrs"))
    text = csv(pd.concat([pd.DataFrame([[0.1, 0.5, 0.5, 1]], ["LQ"], frame.columns), frame]), index=True)
    assert_array_equal(read(text).values, values)
    frame.insert(0, "Bloco", [1, 2, 3] * 4)
    frame.insert(0, "Tratamento", np.repeat([1, 2, 3, 4], 3))
    assert_array_equal(read(csv(frame), answers={asked(csv(frame)).name: "groups"}).values, values)


@pytest.mark.parametrize("header", [",wt,,,ko,,", ",wt,wt,wt,ko,ko,ko"])
def test_prisms_group_titles(header):
    text = header + "\nIL6,1.5,2,3,4,5,9\nTNF,7,5,3.5,1,2,2\nIFN,3,3,4,8.5,9,7\n"
    table = read(text, answers={asked(text).name: "columns"})
    assert table.annotations == {"from names": ["wt"] * 3 + ["ko"] * 3}


def test_a_word_can_mean_below_the_limit():
    text = SAMPLES.replace("0.5", "n.n.")
    table = read(text, answers={asked(text).name: "read as below a detection limit"})
    assert np.argwhere(table.below_limit).tolist() == [[2, 0]]


@pytest.mark.parametrize("form", ["{quantity} {sample}", "{sample}_{quantity}", "{quantity}: {sample}"])
def test_a_vendor_table_asks_which_family(form):
    areas, samples = counts(60, 4) * 1000.0, ["liver", "heart", "lung", "skin"]
    frame = pd.DataFrame({"Compound": words(60), "RT": np.linspace(1, 9, 60)[::-1] ** 2, "Mass": 99.5})
    for sample, area in zip(samples, areas.T, strict=True):
        for quantity, values in (("SN", np.log1p(area)), ("Area", area)):
            frame[form.format(quantity=quantity, sample=sample)] = values
    question = asked(csv(frame))
    assert question.name == "columns" and "Area" in question.options[0]
    table = read(csv(frame), answers={"columns": question.options[0], "samples": "columns"})
    assert_array_equal(table.values, areas.T)


def test_families_of_measurements_in_a_clean_table_are_left_alone():
    from sklearn import datasets

    for load in (datasets.load_breast_cancer, datasets.load_wine, datasets.load_iris):
        frame = load(as_frame=True).data
        assert read(csv(frame)).column_labels == list(frame)
    isotopes = pd.DataFrame(
        np.random.default_rng(0).random((9, 4)), columns=["Pb206", "Pb207", "Pb208", "U238"]
    )
    assert read(csv(isotopes)).shape == (9, 4)


def test_a_word_alone_removes_no_number():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.integers(1, 90, (20, 3)), columns=["NO", "Number", "ozone"])
    assert read(csv(frame.assign(Type=rng.random(20), Median=rng.random(20)))).shape == (20, 5)


def test_annotation_rows_with_numbers_describe_the_samples():
    body = "abc,1.5,2.5,3.5,4.5\ndef,0.5,0.1,7.5,2.5\nghi,1.1,2.2,3.3,0.4\njkl,5.5,1.5,0.5,2.5\n"
    head = "gene,p,q,r,s\nDosis,0,0,10,10\n"
    table = read(head + "Mittel,water,water,zap,zap\n" + body)
    assert table.annotations == {"Dosis": ["0", "0", "10", "10"], "Mittel": ["water", "water", "zap", "zap"]}
    assert table.shape == (4, 4)
    assert asked(head + body).name == "rows"
    assert read(head + body, answers={"rows": "groups", "samples": "columns"}).shape == (4, 4)


def test_pandas_writes_several_header_rows():
    columns = pd.MultiIndex.from_product([[1, 2], ["L", "R"]], names=["area", "side"])
    frame = pd.DataFrame(np.random.default_rng(0).random((7, 4)), columns=columns).rename_axis("trial")
    table = read(csv(frame, index=True))
    assert table.column_labels == ["1 L", "1 R", "2 L", "2 R"]
    assert_array_equal(table.values, frame)


@pytest.mark.parametrize("seed", range(8))
def test_a_long_table_is_pandas_pivot(seed):
    rng = np.random.default_rng(seed)
    wide = pd.DataFrame(rng.normal(size=(8, 5)), words(8, seed), words(5, 9)).rename_axis("Tier")
    long = wide.reset_index().melt("Tier", var_name="Stoff").sample(frac=0.9, random_state=seed)
    long.insert(1, "Gewicht", long["Tier"].map(dict(zip(wide.index, range(20, 28), strict=True))))
    table = read(csv(long), answers={"across": "a column for each Stoff"})
    expected = long.pivot(index="Tier", columns="Stoff", values="value")
    assert_array_equal(table.values, expected.loc[table.row_labels, table.column_labels])
    assert table.annotations["Gewicht"] == [str(20 + wide.index.get_loc(name)) for name in table.row_labels]


def test_a_long_table_may_list_many_genes_before_it_repeats_one():
    rows = (f"{sample},g{gene},{gene % 97}.{ord(sample)}" for sample in "abc" for gene in range(11_000))
    assert read("\n".join(["sample,gene id,value", *rows])).shape == (3, 11_000)


def test_a_slip_in_a_long_tables_group_is_shown():
    rows = [
        f"{sample},{sample[0]},{gene},{k}.{sample[1]}{ord(sample[0])}"
        for k, gene in enumerate("xyz")
        for sample in ("a1", "a2", "b1", "b2")
    ]
    table = read("\n".join(["sample,group,gene,value", *rows]).replace("b2,b,y", "b2,bb,y"))
    assert table.shape == (4, 3) and table.annotations["group"] == ["a", "a", "b", "b / bb"]


def test_outsiders_beside_replicates_are_asked_about_where_nothing_else_speaks():
    text = "Kennung,Länge,wt_1,wt_2,ko_1,ko_2\np,900,12,13,41,39\nq,4000,30,28,4,5\nr,750,1,2,2,1\n"
    question = asked(text)
    assert read(text, answers={"columns": question.options[0], "samples": "columns"}).shape == (4, 3)


def test_repeats_in_a_long_table_are_averaged_only_when_asked():
    text = "sample,gene,Ct\n" + "".join(
        f"{s},{g},{k + r}.5\n" for k, s in enumerate("abc") for g in "xy" for r in (0, 2)
    )
    assert asked(text).name == "across"
    table = read(text, answers={"across": "a column for each gene"})
    assert table.values[:, 0].tolist() == [1.5, 2.5, 3.5] and Kind.REPEATS_AVERAGED in kinds(table)


def test_limits_and_units():
    table = read(
        "id,age,dose,mass,Cd\na,<18,0 mg,2.5 g,<0.5\nb,<18,0 mg,3 g,bdl\nc,old,5 mg,4 g,3\nd,old,5 mg,5 g,\n"
    )
    assert table.annotations == {
        "age": ["<18", "<18", "old", "old"],
        "dose": ["0 mg", "0 mg", "5 mg", "5 mg"],
    }
    assert_array_equal(table.values, [[2.5, 0.25], [3, np.nan], [4, 3], [5, np.nan]])
    assert table.below_limit[:, 1].tolist() == [False, True, False, False]
    assert read("id,<2,2-63,>63\na,1,2,3\nb,4,5,7").column_labels == ["<2", "2-63", ">63"]
    assert read("id,400 nm,410 nm\na,1,2\nb,4,5").column_labels == ["400 nm", "410 nm"]


def test_a_triangle_of_correlations():
    table = read(",a,b,c\na,1,,\nb,0.5,1,\nc,0.2,0.3,1\n")
    assert table.is_covariance
    assert_allclose(
        pca(table).eigenvalues, np.linalg.eigvalsh([[1, 0.5, 0.2], [0.5, 1, 0.3], [0.2, 0.3, 1]])[::-1]
    )
    assert not read(",a,b\na,1,0.5\nb,0.5,1\n", answers={"samples": "rows"}).is_covariance


@pytest.mark.parametrize(
    "sheet",
    [
        "name,diet,age\nd-1,high fat,4\nb-1,chow,2\na-1,chow,1\nc-1,high fat,3\n",
        "Sheet of May\n\nn;name;diet;age\n1;A-1;chow;1\n2;B_1;chow;2\n3;c.1;high fat;3\n4;d 1;High fat;4\n",
        "diet\tage\na-1\tchow\t1\nb-1\tchow\t2\nc-1\thigh fat\t3\nd-1\thigh fat\t4\n",
        "name,a-1,b-1,c-1,d-1\ndiet,chow,chow,high fat,high fat\nage,1,2,3,4\n",
        "file,diet,age\nx/a-1.raw,chow,1\nx/b-1.raw,chow,2\nx/c-1.raw,high fat,3\nx/d-1.raw,high fat,4\n",
        "diet,age\nchow,1\nchow,2\nhigh fat,3\nhigh fat,4\n",
    ],
)
def test_ways_to_write_a_sample_sheet(sheet):
    found = read(SAMPLES, sheet).annotations
    assert (found["diet"], found["age"]) == (["chow", "chow", "high fat", "high fat"], list("1234"))


@pytest.mark.parametrize(
    "sheet",
    [
        "sample,lane,group\nS3,1,b\nS3,2,b\nS1,1,a\nS1,2,a\nS2,1,a\nS10,1,b\n",
        "Probe;group\nS10;b\nS03;b\nS02;a\nS01;a\n",
        "sample,group\n10,b\n3,b\n2,a\n1,a\n",
        "a,b\nS1,S10\nS2,S3\n",
    ],
)
def test_a_sheet_may_repeat_pad_or_list_its_names(sheet):
    assert read(GENES.replace("wt_1,wt_2,ko_1,ko_2", "S1,S2,S3,S10"), sheet).annotations["group"] == list(
        "aabb"
    )


def test_unmatched_names_are_listed():
    table = read(SAMPLES, "name,diet\na-1,x\nb-1,x\nc-1,y\ne-1,y\n")
    assert table.annotations["diet"] == ["x", "x", "y", ""]
    assert table.notes[-2:] == [
        "Samples that the sample sheet lacks: d-1.",
        "Names in the sample sheet that no sample has: e-1.",
    ]


@pytest.mark.parametrize(
    ("text", "sheet", "cause"),
    [
        (SAMPLES, "name,diet\np,u\nq,u\nr,v\ns,v\n", "names like p, q"),
        (SAMPLES, "diet\nx\nx\n", "2 rows .* 4 samples"),
        (GENES, "type\nko\nko\nwt\nwt\n", "gives wt_1 the type “ko”, against its name"),
        (GENES, "gene,kind\nabc,x\ndef,x\nghi,y\n", "those of the measurements"),
    ],
)
def test_a_sheet_that_does_not_fit_is_refused(text, sheet, cause):
    with pytest.raises(InputError, match=cause):
        read(text, sheet)


def test_frames_serve_as_table_and_sheet():
    frame = pd.read_csv(file(GENES), index_col=0)
    sheet = pd.DataFrame({"batch": [2, 1, 2, 1]}, ["ko_2", "ko_1", "wt_2", "wt_1"])
    table = read_samples(frame, metadata=sheet)
    assert_array_equal(table.values, frame.T)
    assert table.annotations == {"batch": list("1212"), "from names": ["wt", "wt", "ko", "ko"]}


@pytest.mark.parametrize(
    ("names", "groups"),
    [
        ("wt1 wt2 ko1 ko2", "wt wt ko ko"),
        ("A_rep1 A_rep2 B_rep1 B_rep2", "A A B B"),
        ("t0_I t0_II t6_I t6_IV", "t0 t0 t6 t6"),
        ("a/wt_1.bam a/wt_2.bam a/ko_1.bam a/ko_2.bam", "wt wt ko ko"),
        ("wt_1_counts wt_2_counts ko_1_counts ko_2_counts", "wt wt ko ko"),
        ("s1 s2 s3 s4", None),
        ("SRR1039508 SRR1039509 SRR1039512 SRR1039613", None),
        ("Ann Bo Cy Di", None),
    ],
)
def test_groups_from_names(names, groups):
    assert replicate_groups(names.split()) == (groups and groups.split())


@pytest.mark.parametrize("kind", ["sheet", "table"])
def test_given_roles(kind):
    text = "id,site,n,x,y\na,k,007,1.5,2\nb,k,008,2.5,3\nc,m,009,0.5,1\n"
    source = Source(text.encode() if kind == "sheet" else read_table(file(text)))
    table = source.table(roles={"C": "name", "B": "ignored", "3": "ignored"})
    assert table.values.tolist() == [[1.5, 2], [0.5, 1]]
    assert table.row_labels == (["007", "009"] if kind == "sheet" else ["7", "9"])
    assert table.annotations == {"id": ["a", "c"]}
    assert source.table(roles={"2": "annotation"}, transpose=True).annotations == {
        "a": ["007" if kind == "sheet" else "7", "1.5", "2"]
    }
    assert source.table(roles={"C:E": "ignored", "D": "measurement"}).column_labels == ["x"]
    for roles in ({"B": "measurement"}, {"C:E": "ignored"}, {"2:4": "ignored"}, {"B2": "name"}, {"B": "x"}):
        with pytest.raises(InputError):
            source.table(roles=roles)


def test_a_given_role_stands_over_a_guess():
    text = GENES.replace("gene,", "gene,Length,").replace("abc,", "abc,900,")
    text = text.replace("def,", "def,400,").replace("ghi,", "ghi,700,")
    assert read(text).shape == (4, 3)
    assert read(text, roles={"B": "measurement"}, answers={"samples": "columns"}).shape == (5, 3)
    assert read(text, answers={"roles": "as written"}).shape == (3, 5)
    kept = read_table(file(SAMPLES + "Total,9,13,110\n"), roles={"6": "measurement"})
    assert kept.row_labels[-1] == "Total" and Kind.SUMMARY_ROWS not in kinds(kept)


def test_the_overview_folds_a_large_table_and_covers_all_of_it():
    source = Source(Table(np.zeros((3_000, 500))))
    for top in (1, 1_500):
        view = source.roles(top=top, roles={"700:702": "ignored"})
        assert len(view.rows) < 70 and len(view.columns) < 15
        assert sum(span.count for span in view.rows) == 3_000
        assert [span.key for span in view.rows if span.role == "ignored"] == ["700", "701", "702"]
    assert "1510" in [span.key for span in view.rows]


@pytest.mark.parametrize("seed", range(60))
def test_any_answer_to_any_small_table_gives_samples_or_a_refusal(seed):
    rng = np.random.default_rng(seed)
    pool = [
        "",
        "NA",
        "1",
        "2",
        "0",
        "1e308",
        "-1e308",
        "2.5",
        "Inf",
        "<1",
        "bdl",
        "3 g",
        "+",
        "a",
        "wt_1",
        "gene",
    ]
    height, width = rng.integers(1, 14), rng.integers(1, 8)
    columns = [
        rng.choice(rng.choice(pool, 3) if rng.random() < 0.6 else np.arange(99).astype(str), height)
        for _ in range(width)
    ]
    head = rng.choice(
        ["gene", "id", "x1", "x2", "x3", "wt_1", "wt_2", "ko_1", "ko_2", "", "400", "batch"], width
    )
    text = "\n".join(map(",".join, [head, *zip(*columns, strict=True)][seed % 5 == 0 :]))
    answers = {}
    with warnings.catch_warnings(action="error"):
        for _ in range(8):
            try:
                assert not np.isinf(read(text, answers=answers).values).any()
                return
            except Question as question:
                answers[question.name] = rng.choice(question.options)
            except InputError:
                return
    pytest.fail(f"The questions do not end: {answers}")
