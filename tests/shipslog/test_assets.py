from django.templatetags.static import static

from shipslog import assets


def test_a_change_to_an_imported_script_changes_the_importers_address(
    settings, tmp_path, monkeypatch
):
    monkeypatch.setattr(assets, "digest", assets.digest.__wrapped__)
    settings.STATICFILES_DIRS = [tmp_path]
    (tmp_path / "page.js").write_text('import "./part.js";')

    def address(part):
        (tmp_path / "part.js").write_text(part)
        return static("page.js")

    assert address("one") == address("one") != address("two")
