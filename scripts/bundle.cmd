@echo off
rem Builds dist\regression-lab, a folder that runs with no Python, and its installer.
setlocal
call "%~dp0_setup.cmd" bundle
if errorlevel 1 exit /b 1
cd /d "%root%"
"%python%" -m scripts.bundle %*
exit /b %errorlevel%
