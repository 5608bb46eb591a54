openapi: 3.0.3
info: {title: Lab, version: "1"}
paths:
  /secrets:
    post:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Entry"}}}}
      responses: {"200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Entry"}}}}}
  /secrets/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      responses: {"200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Entry"}}}}}
    delete:
      responses: {"204": {description: gone}}
  /boxes:
    post:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Box"}}}}
      responses: {"200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Box"}}}}}
  /boxes/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      responses: {"200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Box"}}}}}
    delete:
      responses: {"204": {description: gone}}
components:
  schemas:
    Entry:
      type: object
      required: [name]
      properties:
        id: {type: string, readOnly: true}
        name: {type: string}
        description: {type: string}
        kmsKeyId: {type: string}
        payload:
          type: object
          description: Содержимое секрета.
          properties:
            data: {type: string, format: byte}
    Box:
      type: object
      properties:
        id: {type: string, readOnly: true}
        ru: {type: string, description: Пароль администратора.}
        de: {type: string, description: Das Kennwort des Benutzers.}
        zh: {type: string, description: 数据库的密码。}
        source: {type: string, description: Имя секрета с паролем.}
