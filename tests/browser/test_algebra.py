"""What only a browser shows of solving: dragged points, and copying."""


def test_a_dragged_point_moves_b_and_the_result_is_copied_without_a_clipboard(visit):
    user = visit(
        "/?A=1,0;1,1;1,3;1,4&b=0,8,8,20&view=spaces&tab=solve&solve=fit", permissions=["clipboard-read"]
    )
    assert "x̂ = (1, 4)" in user.scene("fit").inner_text()
    user.drag("point3", 30, -60)
    first, second, third, fourth = user.page.url.partition("&b=")[2].partition("&")[0].split(",")
    assert (first, second, fourth) == ("0", "8", "20") and float(third) > 10

    # A page that is served over plain HTTP has no navigator.clipboard.
    user.page.evaluate("window.board = navigator.clipboard; delete Navigator.prototype.clipboard")
    user.click("All solutions").click("MATLAB").click("Copy")
    assert f"b = [0; 8; {third}; 20];" in user.page.evaluate("window.board.readText()")
