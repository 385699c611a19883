<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="32" tileheight="32" tilecount="6" columns="6">
 <image source="tiles.png" width="192" height="32"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="slope_up"/>
 <tile id="2" type="slope_down"/>
 <tile id="3" type="one_way"/>
 <tile id="4" type="ladder"/>
 <tile id="5" type="spikes"/>
</tileset>
