@echo off
rem Opens the app, or runs one of its commands. Installs what is missing first.
setlocal
call "%~dp0_setup.cmd" app
if errorlevel 1 exit /b 1
"%python%" "%root%\main.py" %*
exit /b %errorlevel%
