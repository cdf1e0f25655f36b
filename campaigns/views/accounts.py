from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from campaigns import access, accounts, services, unsent
from campaigns.forms.accounts import AccountForm, PasswordForm, SignInForm
from common.refusals import Refusal
from receipts.addresses import sending_page


def start_session(request: HttpRequest, gm: User) -> None:
    login(request, gm, backend="django.contrib.auth.backends.ModelBackend")


@sensitive_post_parameters()
def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(request, request.POST or None)
    if form.is_valid():
        start_session(request, form.get_user())
        if held := unsent.unseal(request.POST.get("unsent", "")):
            request.session["unsent"] = held
            return redirect(reverse("resume", query={"next": _onward(request)}))
        return redirect(_onward(request))
    context = {
        "form": form,
        "no_accounts": not accounts.first_gm(),
        "unsent": request.POST.get("unsent"),
    }
    return render(request, "accounts/sign_in.html", context, status=422 if form.errors else 200)


def signed_out(request: HttpRequest, status: int) -> HttpResponse:
    """Leads a GM to sign in and back again. The body of a request that is too large is not read."""
    sent = request.method == "POST"
    whole_page = not sent and "HX-Request" not in request.headers
    back = request.get_full_path() if whole_page else sending_page(request)
    url = reverse("login", query={"next": back} if back else None)
    context = {
        "form": SignInForm(request),
        "sign_in_url": url,
        "sent": sent,
        "unsent": unsent.seal(request) if status != 413 else "",
    }
    response = render(request, "accounts/signed_out.html", context, status=status)
    response["Shipslog-Sign-In"] = url
    return response


@require_safe
def resume(request: HttpRequest) -> HttpResponse:
    """Offers to send what the GM sent while signed out."""
    access.signed_in_gm(request)
    if held := request.session.pop("unsent", None):
        return render(request, "accounts/resume.html", held | {"onward": _onward(request)})
    return redirect(_onward(request))


def _onward(request: HttpRequest) -> str:
    onward = request.GET.get("next", "")
    ours = onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None)
    return onward if ours else reverse("home")


@sensitive_post_parameters()
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    if not accounts.is_welcome(token):
        raise access.WelcomeClosed(reverse("login")) if accounts.first_gm() else Http404
    form = AccountForm(request.POST or None)
    if form.is_valid():
        gm = form.unsaved_gm()
        try:
            services.create_first_gm(gm=gm)
        except Refusal as refusal:
            messages.warning(request, str(refusal))
        else:
            start_session(request, gm)
        return redirect("home")
    status = 422 if form.errors else 200
    return render(request, "accounts/welcome.html", {"form": form}, status=status)


@sensitive_post_parameters()
def change_password(request: HttpRequest) -> HttpResponse:
    form = PasswordForm(access.signed_in_gm(request), request.POST or None)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed, and other devices are signed out.")
        return redirect("home")
    status = 422 if form.errors else 200
    return render(request, "accounts/password.html", {"form": form}, status=status)


@sensitive_post_parameters()
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = access.open_invitation(token)
    campaign = invitation.campaign
    gm = request.user if request.user.is_authenticated else None
    already = gm is not None and campaign.gms.contains(gm)
    form = AccountForm(request.POST if request.method == "POST" and not gm else None)
    if request.method == "POST" and not already and (gm or form.is_valid()):
        joiner = gm or form.unsaved_gm()
        try:
            services.accept_invitation(invitation=invitation, gm=joiner)
        except Refusal as refusal:
            messages.warning(request, str(refusal))
        else:
            start_session(request, joiner)
            messages.success(request, f"You are now a GM of {campaign.name}.")
        return redirect("home")
    context = {"campaign": campaign, "form": form, "already": already}
    return render(request, "accounts/join.html", context, status=422 if form.errors else 200)
