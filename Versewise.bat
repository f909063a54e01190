@echo off
rem On Windows, double-click this file to open the page.
setlocal
title Versewise
pushd "%~dp0"

rem Each is tried out, since Windows has a python.exe that only points to the Store.
set "PYTHON="
python -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1 && set "PYTHON=python"
py -3 -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1 && set "PYTHON=py -3"
if not defined PYTHON (
  echo Versewise needs Python 3.11 or later. Get it from https://www.python.org/downloads/ and try again.
  pause
  exit /b 1
)

%PYTHON% run serve %*
if errorlevel 1 (
  pause
  exit /b 1
)
