; The Windows installer. windows.py puts the app's names, its version and the macros that list its files before this.
; docs/install.md gives the switches and exit codes.

Unicode true
; NSIS for Windows makes only 32-bit installers, which serve as well. Wine without its 32-bit half needs a 64-bit one.
!if /FileExists "${NSISDIR}\Stubs\lzma_solid-amd64-unicode"
    Target amd64-unicode
!endif
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off
; Otherwise the choice of a drive greys out Install and gives no reason. KeepToOwnFolder adds a folder to it.
AllowRootDirInstall true

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include WordFunc.nsh
!include x64.nsh

!define WINDOW_EXE "${TITLE}.exe"
!define COMMAND_EXE "${NAME}.exe"
; A newer installer finds the old version by these two names, so they may never change.
!define UNINSTALLER "uninstall-${NAME}.exe"
!define APP_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\${NAME}"
!define FILE_TYPE "RegressionLab.Document"
!define FILE_TYPE_KEY "Software\Classes\${FILE_TYPE}"
!define SUFFIX_KEY "Software\Classes\.reglab"

; These exit codes are Windows' own error numbers, which deployment tools know.
!define ACCESS_DENIED 5
!define IN_USE 32
!define BAD_SWITCH 87
!define NEEDS_ADMINISTRATOR 740
!define OLD_WINDOWS 1150
!define FAILED 1603
!define ALREADY_INSTALLING 1618

!define ALREADY_EXISTS 183

Var Introduction
Var OldFolder

Name "${TITLE}"
BrandingText "${TITLE} ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "${TITLE}"
VIAddVersionKey /LANG=0 FileDescription "${TITLE} Setup"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "${PUBLISHER}"

!define MUI_ICON "${BUNDLE}\${NAME}.ico"
!define MUI_UNICON "${BUNDLE}\${NAME}.ico"
!define MUI_DIRECTORYPAGE_TEXT_TOP "$Introduction"
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE LeaveFolderPage
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "$(InstalledTitle)"
!define MUI_FINISHPAGE_TEXT "$(Installed)"
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(Removing)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; NSIS takes the language of Windows, or else the first.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Spanish
!insertmacro MUI_LANGUAGE German

!macro Text NAME ENGLISH SPANISH GERMAN
    LangString ${NAME} ${LANG_ENGLISH} "${ENGLISH}"
    LangString ${NAME} ${LANG_SPANISH} "${SPANISH}"
    LangString ${NAME} ${LANG_GERMAN} "${GERMAN}"
!macroend

!insertmacro Text Summary \
    "Learn regression by moving the data" \
    "Aprende regresión moviendo los datos" \
    "Regression lernen, indem man die Daten bewegt"
!insertmacro Text Document \
    "${TITLE} document" \
    "Documento de ${TITLE}" \
    "Regression-Lab-Dokument"
!insertmacro Text ForYou \
    "${TITLE} will be installed for you alone, in the folder below. This needs no administrator." \
    "${TITLE} se instalará solo para usted, en la carpeta siguiente. No hace falta ser administrador." \
    "${TITLE} wird nur für Sie im folgenden Ordner installiert. Dafür sind keine Administratorrechte nötig."
!insertmacro Text ForEveryone \
    "${TITLE} will be installed for everyone who uses this computer, in the folder below." \
    "${TITLE} se instalará para todos los usuarios de este equipo, en la carpeta siguiente." \
    "${TITLE} wird für alle Benutzer dieses Computers im folgenden Ordner installiert."
!insertmacro Text InstalledTitle \
    "${TITLE} is installed" \
    "${TITLE} está instalado" \
    "${TITLE} ist installiert"
!insertmacro Text Installed \
    "Open it from the Start menu, or double-click a .reglab file." \
    "Puede abrirlo desde el menú Inicio o con un doble clic en un archivo .reglab." \
    "Öffnen Sie es über das Startmenü oder mit einem Doppelklick auf eine .reglab-Datei."
!insertmacro Text Removing \
    "${TITLE} will be removed from the folder below. Your own files and settings will stay." \
    "${TITLE} se quitará de la carpeta siguiente. Sus archivos y su configuración se conservarán." \
    "${TITLE} wird aus dem folgenden Ordner entfernt. Ihre eigenen Dateien und Einstellungen bleiben erhalten."
!insertmacro Text Running \
    "${TITLE} is running. Save your work, close it and try again." \
    "${TITLE} está en ejecución. Guarde su trabajo, cierre el programa y vuelva a intentarlo." \
    "${TITLE} wird gerade ausgeführt. Speichern Sie Ihre Arbeit, schließen Sie das Programm und versuchen Sie es erneut."
!insertmacro Text AlreadyOpen \
    "The installer of ${TITLE} is already open." \
    "El instalador de ${TITLE} ya está abierto." \
    "Das Installationsprogramm von ${TITLE} ist bereits geöffnet."
!insertmacro Text ReadOnly \
    "You cannot write to $INSTDIR. Choose another folder." \
    "No puede escribir en $INSTDIR. Elija otra carpeta." \
    "Sie können nicht in $INSTDIR schreiben. Wählen Sie einen anderen Ordner."
!insertmacro Text BadFolder \
    "/D= must come last, with a full path on a drive that exists, and with no quotation marks." \
    "/D= debe ir al final, con una ruta completa en una unidad que exista y sin comillas." \
    "/D= muss am Ende stehen, mit einem vollständigen Pfad auf einem vorhandenen Laufwerk und ohne Anführungszeichen."
!insertmacro Text NeedsAdministrator \
    "Only an administrator can do this for all users. Right-click the program and choose Run as administrator." \
    "Solo un administrador puede hacerlo para todos los usuarios. Haga clic con el botón derecho en el programa y elija Ejecutar como administrador." \
    "Nur ein Administrator kann dies für alle Benutzer tun. Klicken Sie mit der rechten Maustaste auf das Programm und wählen Sie Als Administrator ausführen."
!insertmacro Text OldWindows \
    "${TITLE} needs 64-bit Windows 10, version 1809, or later." \
    "${TITLE} necesita Windows 10 de 64 bits, versión 1809, o posterior." \
    "${TITLE} benötigt Windows 10 (64 Bit), Version 1809, oder neuer."
!insertmacro Text NotInstalled \
    "${TITLE} is not installed in $INSTDIR." \
    "${TITLE} no está instalado en $INSTDIR." \
    "${TITLE} ist nicht in $INSTDIR installiert."
!insertmacro Text NotRemoved \
    "Some files of the installed ${TITLE} could not be removed. Restart the computer and try again." \
    "No se pudieron quitar algunos archivos del ${TITLE} instalado. Reinicie el equipo y vuelva a intentarlo." \
    "Einige Dateien des installierten ${TITLE} konnten nicht entfernt werden. Starten Sie den Computer neu und versuchen Sie es erneut."

!macro Fail CODE MESSAGE
    MessageBox MB_OK|MB_ICONSTOP "${MESSAGE}" /SD IDOK
    SetErrorLevel ${CODE}
    Quit
!macroend

; An account is "Admin" only while it is elevated.
!macro _IsElevated _a _b _t _f
    !insertmacro _LOGICLIB_TEMP
    UserInfo::GetAccountType
    Pop $_LOGICLIB_TEMP
    !insertmacro _== $_LOGICLIB_TEMP Admin `${_t}` `${_f}`
!macroend
!define IsElevated `"" IsElevated ""`

!macro _HasSwitch _a SWITCH _t _f
    ${GetParameters} $R0
    ClearErrors
    ${GetOptions} $R0 ${SWITCH} $R0
    IfErrors `${_f}` `${_t}`
!macroend
!define HasSwitch `"" HasSwitch`

; Windows refuses to open a running program for writing, whoever runs it. Nobody's work is ever closed for them.
!macro RequireClosed PROGRAM
    ${Do}
        System::Call 'kernel32::CreateFile(t "${PROGRAM}", i 0x40000000, i 7, p 0, i 3, i 0, p 0) p .r0 ?e'
        Pop $1
        ${If} $0 <> -1
            System::Call 'kernel32::CloseHandle(p r0)'
            ${Break}
        ${ElseIf} $1 <> ${IN_USE}
            ${Break}
        ${ElseIf} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDCANCEL`
            SetErrorLevel ${IN_USE}
            Quit
        ${EndIf}
    ${Loop}
!macroend

!macro RequireAppClosed FOLDER
    !insertmacro RequireClosed "${FOLDER}\${WINDOW_EXE}"
    !insertmacro RequireClosed "${FOLDER}\${COMMAND_EXE}"
!macroend

!macro RefreshFileTypes
    System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'
!macroend

; An elevated installer serves all users, since its own account is often not the one that will use the app.
Function ChooseUsers
    ReadRegStr $0 HKCU "${APP_KEY}" InstallLocation
    ReadRegStr $1 HKLM "${APP_KEY}" InstallLocation
    ${If} ${HasSwitch} /ALLUSERS
        ${IfNot} ${IsElevated}
            !insertmacro Fail ${NEEDS_ADMINISTRATOR} "$(NeedsAdministrator)"
        ${EndIf}
        SetShellVarContext all
    ${ElseIfNot} ${HasSwitch} /CURRENTUSER
    ${AndIf} ${IsElevated}
        ; An upgrade of the account's own copy stays its own.
        ${If} $0 == ""
        ${OrIf} $1 != ""
            SetShellVarContext all
        ${EndIf}
    ${EndIf}
FunctionEnd

; Two installers at once would write over each other, or leave a copy that the list of apps does not show.
Function RequireOnlyInstaller
    ; Windows frees the mutex when the process ends. It denies access to one that an elevated process made.
    System::Call 'kernel32::CreateMutex(p 0, i 0, t "${NAME}-setup") p .r0 ?e'
    Pop $1
    ${If} $1 = ${ALREADY_EXISTS}
    ${OrIf} $1 = ${ACCESS_DENIED}
        !insertmacro Fail ${ALREADY_INSTALLING} "$(AlreadyOpen)"
    ${EndIf}
FunctionEnd

; NSIS drops a /D= that it cannot use, and makes any later switch a part of the folder's name. A whole lab would then get
; the app in the wrong place.
Function RequireUsableFolderSwitch
    System::Call 'kernel32::GetCommandLine() t .r0'
    ClearErrors
    ${WordFind} "$0 " "/D=" "E+1}" $0
    ${IfNot} ${Errors}
        ${WordReplace} $0 "/" "" "+" $1
        ${If} $INSTDIR == ""
        ${OrIf} $0 != $1
            !insertmacro Fail ${BAD_SWITCH} "$(BadFolder)"
        ${EndIf}
    ${EndIf}
FunctionEnd

Function .onInit
    ; Qt needs version 1809 of Windows 10, and labs still run the long-term releases from before it.
    ${IfNot} ${AtLeastBuild} 17763
    ${OrIfNot} ${RunningX64}
        !insertmacro Fail ${OLD_WINDOWS} "$(OldWindows)"
    ${EndIf}
    Call RequireUsableFolderSwitch
    Call RequireOnlyInstaller
    SetRegView 64
    Call ChooseUsers
    ${If} ${ShellVarContextAll}
        StrCpy $Introduction "$(ForEveryone)"
        StrCpy $2 "$PROGRAMFILES64\${TITLE}"
    ${Else}
        StrCpy $Introduction "$(ForYou)"
        StrCpy $2 "$LOCALAPPDATA\Programs\${TITLE}"
    ${EndIf}
    ReadRegStr $OldFolder SHCTX "${APP_KEY}" InstallLocation

    ${If} $INSTDIR == ""
        ${If} ${FileExists} "$OldFolder\${UNINSTALLER}"
            StrCpy $INSTDIR $OldFolder
        ${Else}
            StrCpy $INSTDIR $2
        ${EndIf}
    ${EndIf}
FunctionEnd

; On a drive, or in a folder that holds other things, the app takes a folder of its own and so overwrites nothing.
Function KeepToOwnFolder
    ${GetFileName} $INSTDIR $0
    ${DirState} $INSTDIR $1
    ${GetRoot} $INSTDIR $2
    ${If} $2 == $INSTDIR
        StrCpy $INSTDIR "$INSTDIR\${TITLE}"
    ${ElseIf} $1 = 1
    ${AndIf} $0 != "${TITLE}"
    ${AndIfNot} ${FileExists} "$INSTDIR\${UNINSTALLER}"
        StrCpy $INSTDIR "$INSTDIR\${TITLE}"
    ${EndIf}
FunctionEnd

; This sets the error flag if nothing can be written in $INSTDIR.
Function TryWriting
    CreateDirectory $INSTDIR
    ClearErrors
    GetTempFileName $0 $INSTDIR
    ${IfNot} ${Errors}
        Delete $0
    ${Else}
        SetErrors
    ${EndIf}
FunctionEnd

Function LeaveFolderPage
    Call KeepToOwnFolder
    Call TryWriting
    ${If} ${Errors}
        MessageBox MB_OK|MB_ICONEXCLAMATION "$(ReadOnly)"
        Abort
    ${EndIf}
FunctionEnd

; Only the old version's uninstaller knows its files. With _?= it runs in place, so that it can be waited for.
!macro RemoveOldVersion FOLDER
    ${If} ${FileExists} "${FOLDER}\${UNINSTALLER}"
        StrCpy $0 ${FAILED}
        ExecWait '"${FOLDER}\${UNINSTALLER}" /S _?=${FOLDER}' $0
        ${If} $0 = ${NEEDS_ADMINISTRATOR}
            !insertmacro Fail $0 "$(NeedsAdministrator)"
        ${ElseIf} $0 <> 0
            !insertmacro Fail $0 "$(NotRemoved)"
        ${EndIf}
        Delete "${FOLDER}\${UNINSTALLER}"
    ${EndIf}
!macroend

Section
    Call KeepToOwnFolder
    !insertmacro RequireAppClosed $INSTDIR
    ${If} $OldFolder != ""
        !insertmacro RequireAppClosed $OldFolder
    ${EndIf}
    Call TryWriting
    ${If} ${Errors}
        !insertmacro Fail ${ACCESS_DENIED} "$(ReadOnly)"
    ${EndIf}
    !insertmacro RemoveOldVersion $INSTDIR
    ${If} $OldFolder != ""
    ${AndIf} $OldFolder != $INSTDIR
        !insertmacro RemoveOldVersion $OldFolder
        RMDir $OldFolder
    ${EndIf}

    ; The uninstaller comes first, so that an install that fails halfway can be removed.
    SetOutPath $INSTDIR
    WriteUninstaller "$INSTDIR\${UNINSTALLER}"
    WriteRegStr SHCTX "${APP_KEY}" DisplayName "${TITLE}"
    WriteRegStr SHCTX "${APP_KEY}" DisplayIcon "$INSTDIR\${WINDOW_EXE}"
    WriteRegStr SHCTX "${APP_KEY}" Publisher "${PUBLISHER}"
    WriteRegStr SHCTX "${APP_KEY}" InstallLocation $INSTDIR
    WriteRegStr SHCTX "${APP_KEY}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
    WriteRegStr SHCTX "${APP_KEY}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
    WriteRegDWORD SHCTX "${APP_KEY}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD SHCTX "${APP_KEY}" NoModify 1
    WriteRegDWORD SHCTX "${APP_KEY}" NoRepair 1
    !insertmacro InstallFiles

    CreateShortcut /NoWorkingDir "$SMPROGRAMS\${TITLE}.lnk" "$INSTDIR\${WINDOW_EXE}" "" "" 0 SW_SHOWNORMAL "" "$(Summary)"
    WriteRegStr SHCTX "${FILE_TYPE_KEY}" "" "$(Document)"
    WriteRegStr SHCTX "${FILE_TYPE_KEY}\DefaultIcon" "" "$INSTDIR\${WINDOW_EXE},0"
    WriteRegStr SHCTX "${FILE_TYPE_KEY}\shell\open" FriendlyAppName "${TITLE}"
    WriteRegStr SHCTX "${FILE_TYPE_KEY}\shell\open\command" "" '"$INSTDIR\${WINDOW_EXE}" "%1"'
    WriteRegStr SHCTX "${SUFFIX_KEY}" "" "${FILE_TYPE}"
    WriteRegStr SHCTX "${SUFFIX_KEY}\OpenWithProgids" "${FILE_TYPE}" ""
    !insertmacro RefreshFileTypes
    ; Deployment tools take the version as the sign of a finished install, so it comes last.
    WriteRegStr SHCTX "${APP_KEY}" DisplayVersion "${VERSION}"
SectionEnd

Function un.onInit
    ${IfNot} ${FileExists} "$INSTDIR\${UNINSTALLER}"
        !insertmacro Fail ${BAD_SWITCH} "$(NotInstalled)"
    ${EndIf}
    SetRegView 64
    ReadRegStr $0 HKLM "${APP_KEY}" InstallLocation
    ${If} $0 == $INSTDIR
        ${IfNot} ${IsElevated}
            !insertmacro Fail ${NEEDS_ADMINISTRATOR} "$(NeedsAdministrator)"
        ${EndIf}
        SetShellVarContext all
    ${EndIf}
FunctionEnd

Function un.RemoveEntries
    Delete "$SMPROGRAMS\${TITLE}.lnk"
    DeleteRegKey SHCTX "${FILE_TYPE_KEY}"
    ReadRegStr $0 SHCTX "${SUFFIX_KEY}" ""
    ${If} $0 == "${FILE_TYPE}"
        DeleteRegValue SHCTX "${SUFFIX_KEY}" ""
    ${EndIf}
    DeleteRegValue SHCTX "${SUFFIX_KEY}\OpenWithProgids" "${FILE_TYPE}"
    DeleteRegKey /ifempty SHCTX "${SUFFIX_KEY}\OpenWithProgids"
    DeleteRegKey /ifempty SHCTX "${SUFFIX_KEY}"
    DeleteRegKey SHCTX "${APP_KEY}"
    !insertmacro RefreshFileTypes
FunctionEnd

Section Uninstall
    !insertmacro RequireAppClosed $INSTDIR
    ClearErrors
    !insertmacro DeleteFiles
    ${If} ${Errors}
        !insertmacro Fail ${FAILED} "$(NotRemoved)"
    ${EndIf}
    !insertmacro RemoveEmptyFolders
    ; The Start menu and the file type may by now belong to a copy in another folder.
    ReadRegStr $0 SHCTX "${APP_KEY}" InstallLocation
    ${If} $0 == $INSTDIR
        Call un.RemoveEntries
    ${EndIf}
    Delete "$INSTDIR\${UNINSTALLER}"
    RMDir $INSTDIR
SectionEnd
