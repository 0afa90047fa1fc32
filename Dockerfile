FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/hrbot \
    && /opt/hrbot/bin/pip install --no-cache-dir -c /source/constraints.txt '/source[openai]'

FROM python:3.11-slim
COPY --from=build /opt/hrbot /opt/hrbot
RUN useradd --uid 10001 hrbot && install -d -o hrbot -m 700 /var/lib/hrbot
USER 10001
ENV PATH=/opt/hrbot/bin:$PATH HRBOT_HOME=/var/lib/hrbot
WORKDIR /var/lib/hrbot
VOLUME /var/lib/hrbot
ENTRYPOINT ["hrbot"]
CMD ["serve"]
