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
          place: {wire: place, send: create, attributes: {zone: {wire: zoneId, default: north}}}
          net:
            mode: required
            wire: net
            attributes:
              pool: {wire: pool, send: create}
              dns: {wire: dns, attributes: {port: {type: integer, wire: port, min: 1}}}
          usage: {mode: computed, wire: usage, attributes: {bytes: {type: integer, wire: bytes}}}
