@echo off
rem Install what is missing, then serve. Arguments go to `shipslog serve`.
setlocal
cd /d "%~dp0.."
if not exist manage.py goto not_unpacked
set "python=.venv\Scripts\python.exe"

if not exist "%python%" call :make_venv
if not exist "%python%" goto no_python

rem This does nothing, and needs no network, when the requirements are as they were last time.
"%python%" -c "import filecmp; exit(not filecmp.cmp('requirements.txt', '.venv/installed-requirements.txt', False))" >nul 2>&1
if not errorlevel 1 goto serve
echo Installing what Shipslog needs into .venv. This happens once.
"%python%" -m pip install --quiet --disable-pip-version-check -r requirements.txt -e .
if errorlevel 1 goto not_installed
copy /y requirements.txt .venv\installed-requirements.txt >nul

:serve
"%python%" manage.py serve %*
if errorlevel 1 goto failed
exit /b 0

:make_venv
rem Some packages have no build for ARM, whose Windows runs the x64 Python well.
set "suits=import sys, sysconfig; sys.exit(sys.version_info < (3, 11) or sysconfig.get_platform() != 'win-amd64')"
for %%p in (py python) do (
    %%p -c "%suits%" >nul 2>&1
    if not errorlevel 1 if not exist "%python%" %%p -m venv .venv
)
if not exist "%python%" uv venv --quiet --seed --python cpython-3.11-windows-x86_64 .venv 2>nul
exit /b

:not_unpacked
echo The rest of Shipslog is missing. Extract the whole zip file, and run this from its scripts folder.
goto failed

:no_python
echo Shipslog needs the 64-bit (x64) Python 3.11 or later, and none was found.
echo Install it from https://www.python.org/downloads/ and run this again.
echo Or install uv, which fetches Python by itself: winget install astral-sh.uv
goto failed

:not_installed
echo Shipslog's packages could not be installed. Check the internet connection, and run this again.
echo If it fails again, delete the folder .venv first.

:failed
rem A window that was opened by a double click would close before anyone could read it.
pause
exit /b 1
