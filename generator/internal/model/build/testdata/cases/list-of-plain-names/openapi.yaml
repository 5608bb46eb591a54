openapi: 3.0.3
info: {title: Demo, version: '1'}
servers:
- {url: 'http://127.0.0.1:39330'}
paths:
  /pins/{name}:
    parameters:
    - name: name
      in: path
      required: true
      schema: {type: string}
    get:
      responses:
        '200':
          description: ok
          content:
            application/json:
              schema:
                type: object
                properties:
                  text: {type: string}
    post:
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                text: {type: string}
      responses:
        '204': {description: done}
    delete:
      responses:
        '204': {description: done}
  /pins:
    get:
      responses:
        '200':
          description: ok
          content:
            application/json:
              schema:
                type: array
                items: {type: string}
