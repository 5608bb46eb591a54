version: 1
spec: {file: ../../depot.yaml}
provider: {name: depot, auth: []}
resources:
  site:
    custom: true
    identity: [id]
    schema:
      attributes:
        add:
          id: {mode: computed, wire: id}
          typed: {type: json, attributes: {zone: {}}}
          local: {attributes: {zone: {wire: zoneId}}}
          usage: {mode: computed, wire: usage, attributes: {bytes: {mode: required}}}
