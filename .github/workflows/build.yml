# Builds and tries the installers, and runs the tests, with the scripts that anyone runs by hand.
name: Build

on:
  push:
    branches: [main]
    tags: ["*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux bundle needs the C library of the system that built it, so that system is an old one.
          - { system: Linux, runner: ubuntu-latest, container: "python:3.12-bookworm", installer: "*.deb" }
          - { system: Windows, runner: windows-latest, installer: "*-setup.exe" }
          - { system: macOS, runner: macos-latest, installer: "*.dmg" }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    env:
      THOROUGH: "1"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - if: ${{ !matrix.container }}
        uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      # On Windows the scripts would otherwise take the runner's newest Python.
      - run: python -m venv .venv

      # The bundle comes before the tests, so that it cannot pick up their packages.
      - name: Build the installer
        if: runner.os != 'Windows'
        run: scripts/bundle
      - name: Build the installer
        if: runner.os == 'Windows'
        shell: cmd
        run: choco install nsis --yes --no-progress && scripts\bundle.cmd

      # The figure needs Qt, and its second fit needs SciPy's compiled libraries.
      - name: Install, run and remove
        if: runner.os == 'Linux'
        run: |
          apt-get update
          apt-get install --yes ./dist/*.deb
          regression-lab export resources/data/cars.csv build/cars.png --also absolute
          apt-get purge --yes regression-lab
      - name: Install, run and remove
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $app = "$env:ProgramFiles\Regression Lab"
          $setup = Start-Process (Get-Item dist\*-setup.exe) '/S /D=C:\Apps /ALLUSERS' -Wait -PassThru
          if ($setup.ExitCode -ne 87) { throw 'The installer took a switch for a part of its folder.' }
          $setup = Start-Process (Get-Item dist\*-setup.exe) '/S /ALLUSERS' -Wait -PassThru
          if ($setup.ExitCode) { throw "The installer ended with $($setup.ExitCode)." }
          & "$app\regression-lab.exe" export resources\data\cars.csv build\cars.png --also absolute
          if ($LASTEXITCODE) { throw "The app ended with $LASTEXITCODE." }
          Start-Process "$app\uninstall-regression-lab.exe" /S -Wait
          if (Test-Path $app) { throw 'The uninstaller left files behind.' }
      - name: Mount and run
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -mountpoint build/volume
          "build/volume/Regression Lab.app/Contents/MacOS/regression-lab" export resources/data/cars.csv build/cars.png --also absolute
          # Spotlight may still be reading the volume.
          hdiutil detach -force build/volume

      - uses: actions/upload-artifact@v6
        with:
          name: regression-lab-${{ matrix.system }}
          path: |
            dist/${{ matrix.installer }}
            dist/*.zip
            dist/*.tar.gz
          if-no-files-found: error

      - name: Check and test
        if: ${{ !cancelled() && runner.os == 'Linux' }}
        run: .ci/run
      - name: Test
        if: ${{ !cancelled() && runner.os == 'Windows' }}
        shell: cmd
        run: scripts\test.cmd
      - name: Test
        if: ${{ !cancelled() && runner.os == 'macOS' }}
        run: scripts/test
