"""A backup holds every account, so only the installation's first GM may know of them."""

from functools import cached_property

from django.conf import settings
from django.db import connection
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import access, accounts
from shipslog import disk
from shipslog.autobackup import folders


class BackupStatus:
    """What pages say of backups. Nothing is read until a template asks."""

    def __init__(self, request: HttpRequest) -> None:
        self._request = request

    @cached_property
    def mine(self) -> bool:
        return self._request.user.is_authenticated and self._request.user == accounts.first_gm()

    @cached_property
    def fault(self) -> str:
        """Every GM's page asks, so it costs a query only when there is one."""
        fault = next((folder.fault for folder in folders.in_use()), "")
        return fault if fault and self.mine else ""

    @cached_property
    def disk_is_full(self) -> bool:
        """A disk may be too full even to note that a copy failed."""
        return self.mine and disk.is_full()


def standing(request: HttpRequest) -> dict[str, BackupStatus]:
    return {"backups": BackupStatus(request)}


def _require_first_gm(request: HttpRequest) -> None:
    if access.signed_in_gm(request) != accounts.first_gm():
        raise Http404


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    _require_first_gm(request)
    in_use = folders.in_use()
    copies = [(copy, folder.size_of(copy), folder) for folder in in_use for copy in folder.copies()]
    newest = [copy for folder in in_use for copy in folder.copies()[:1]]
    context = {
        "folders": in_use,
        "copies": sorted(copies, key=lambda row: row[0].made, reverse=True),
        "last": max(newest, key=lambda copy: copy.made, default=None),
        "latest_kept": folders.LATEST_KEPT,
        "days_kept": folders.DAYS_KEPT,
        "megabytes": settings.BACKUP_MEGABYTES,
        "on_sqlite": connection.vendor == "sqlite",
    }
    return render(request, "backups/page.html", context)


@require_safe
def download(request: HttpRequest, copy_name: str) -> FileResponse:
    _require_first_gm(request)
    for folder in folders.in_use():
        if copy_name in (copy.name for copy in folder.copies()):
            file = (folder.path / copy_name).open("rb")
            return FileResponse(file, as_attachment=True, headers={"Cache-Control": "no-store"})
    raise Http404
