<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-regression-lab">
    <comment>Regression Lab document</comment>
    <comment xml:lang="de">Regression-Lab-Dokument</comment>
    <comment xml:lang="es">Documento de Regression Lab</comment>
    <icon name="regression-lab"/>
    <glob pattern="*.reglab"/>
  </mime-type>
</mime-info>
