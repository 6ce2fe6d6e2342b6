@echo off
rem Double-click to open Wine Weights.
setlocal
title Wine Weights
if not exist "%~dp0start.py" goto packed

set "PYTHON=py -3"
%PYTHON% -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1
if %errorlevel% equ 0 goto run
set "PYTHON=python"
%PYTHON% -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1
if %errorlevel% equ 0 goto run
echo Wine Weights needs Python 3.11 or newer, and this computer does not have it.
echo Install it from https://www.python.org/downloads/ and try again.
goto failed

:packed
echo Unpack the download first: right-click it and choose Extract All.
goto failed

:run
%PYTHON% "%~dp0start.py" --detach %*
if %errorlevel% equ 0 exit /b 0

:failed
echo.
echo Wine Weights did not start.
pause
exit /b 1
