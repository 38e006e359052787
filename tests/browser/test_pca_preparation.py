import numpy as np


def test_no_step_moves_standardise_from_under_the_pointer(visit, tmp_path):
    random = np.random.default_rng(0)
    reads = random.poisson(random.uniform(1, 3, (8, 1)) * random.lognormal(2, 2, 600) * (np.arange(600) > 5))
    header = ",".join(f"gene{k}" for k in range(600))
    np.savetxt(tmp_path / "reads.csv", reads, "%d", ",", header=header, comments="")
    user = visit("/pca").upload(tmp_path / "reads.csv").click("Prepare")
    button = user.page.get_by_role("radio", name="Standardise")
    place, findings = button.bounding_box(), {user.finding}
    for step in ("Measurements", "Standardise", "Total", "Counts"):
        user.page.get_by_role("radio", name=step, exact=True).click()
        findings.add(user.settle().finding)
        assert button.bounding_box() == place
    assert len(findings) == 4
