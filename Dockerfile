# tests/installs runs these commands too, in a clean virtual environment.
FROM python:3.13-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/requirements.lock /source
RUN useradd --create-home hatred && mkdir /data && chown hatred /data

USER hatred
WORKDIR /home/hatred
ENV NUMBA_CACHE_DIR=/home/hatred/compiled
RUN python -P -m hatred_nb.server.warm_up

VOLUME /data
EXPOSE 8866
ENTRYPOINT ["hatred", "play", "--no-browser", "--host", "0.0.0.0", "--data", "/data"]
