openapi: 3.0.3
info: {title: Demo, version: "1"}
security: [{session: []}]
paths:
  /auth/token:
    get:
      security: [{password: []}]
      responses:
        "204": {description: OK, headers: {X-Session: {schema: {type: string}}}}
  /crate:
    get:
      responses: {"200": {description: OK, content: {application/json: {schema: {type: object, properties: {name: {type: string}}}}}}}
components:
  securitySchemes:
    password: {type: http, scheme: basic}
    session: {type: apiKey, in: header, name: X-Session}
