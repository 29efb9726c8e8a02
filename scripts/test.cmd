@echo off
rem Runs the tests, with no screen. Arguments go to pytest.
setlocal
call "%~dp0_setup.cmd" dev
if errorlevel 1 exit /b 1
cd /d "%root%"
"%python%" -m pytest --numprocesses 2 %*
exit /b %errorlevel%
