openapi: 3.0.3
info: {title: Demo, version: '1'}
paths:
  /topics:
    get:
      operationId: listTopics
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items: {$ref: '#/components/schemas/Topic'}
        '403': {description: 'Not allowed, or over the rate limit.'}
    post:
      operationId: createTopic
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Topic'}
      responses:
        '201':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Topic'}
        '403': {description: 'Not allowed, or over the rate limit.'}
  /topics/{topic_id}:
    parameters:
    - name: topic_id
      in: path
      required: true
      schema: {type: string}
    get:
      operationId: getTopic
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Topic'}
        '404': {description: Not found.}
        '403': {description: 'Not allowed, or over the rate limit.'}
    patch:
      operationId: updateTopic
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/TopicChange'}
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Topic'}
        '404': {description: Not found.}
        '403': {description: 'Not allowed, or over the rate limit.'}
    delete:
      operationId: deleteTopic
      responses:
        '204': {description: Done.}
        '404': {description: Not found.}
        '403': {description: 'Not allowed, or over the rate limit.'}
components:
  schemas:
    Topic:
      type: object
      required: [name]
      properties:
        id: {type: string, readOnly: true}
        name: {type: string}
        note: {type: string}
    TopicChange:
      type: object
      properties:
        name: {type: string}
        note: {type: string}
