FROM python:3.11-slim AS build
# For search by meaning, build with: --build-arg EXTRAS=openai,semantic
ARG EXTRAS=openai
COPY . /source
RUN python -m venv /opt/hrbot \
    && /opt/hrbot/bin/pip install --no-cache-dir -c /source/constraints.txt "/source[$EXTRAS]"

FROM python:3.11-slim
COPY --from=build /opt/hrbot /opt/hrbot
RUN useradd --uid 10001 hrbot && install -d -o hrbot -m 700 /var/lib/hrbot
USER 10001
ENV PATH=/opt/hrbot/bin:$PATH HRBOT_HOME=/var/lib/hrbot
# The user has no home, so the semantic model is kept in the volume.
ENV HF_HOME=/var/lib/hrbot/models
WORKDIR /var/lib/hrbot
VOLUME /var/lib/hrbot
ENTRYPOINT ["hrbot"]
CMD ["serve"]
