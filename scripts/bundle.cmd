@echo off
rem Builds dist\regression-lab, a folder that runs with no Python.
setlocal
call "%~dp0_setup.cmd" bundle
if errorlevel 1 exit /b 1
"%python%" "%root%\scripts\bundle.py" %*
exit /b %errorlevel%
