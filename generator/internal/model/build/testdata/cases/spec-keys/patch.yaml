overlay: 1.0.0
info: {title: Patch, version: "1"}
actions:
  - {target: $.info, update: {title: Patched}}
