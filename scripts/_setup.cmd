@echo off
rem Called by the other scripts as `_setup.cmd EXTRAS`. Makes .venv, installs whatever is missing, and sets root and python.
for %%F in ("%~dp0..") do set "root=%%~fF"
set "python=%root%\.venv\Scripts\python.exe"
set "stamp=%root%\.venv\installed-%~1"
set "wanted=%root%"
if not "%~1"=="app" set "wanted=%root%[%~1]"

for %%P in (py python) do if not exist "%python%" call :make_venv %%P
if exist "%python%" goto install
echo Regression Lab needs Python 3.11 or later. 1>&2
exit /b 1

:install
"%python%" -c "import filecmp, sys; sys.exit(not filecmp.cmp(*sys.argv[1:]))" "%root%\pyproject.toml" "%stamp%" 2>nul
if not errorlevel 1 exit /b 0
echo Installing the Python packages in pyproject.toml 1>&2
"%python%" -m pip install --quiet --disable-pip-version-check --editable "%wanted%" 1>&2
if errorlevel 1 exit /b 1
copy /y "%root%\pyproject.toml" "%stamp%" >nul
exit /b 0

:make_venv
%1 -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul
if not errorlevel 1 %1 -m venv "%root%\.venv"
exit /b 0
